#include "models/domain/skip_list.h"

namespace crosshatch {

std::string_view nameOf(SiteFault::Kind kind)
{
    return faultNames[static_cast<std::size_t>(kind)];
}

} // namespace crosshatch
