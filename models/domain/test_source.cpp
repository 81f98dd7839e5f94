#include "models/domain/test_source.h"

#include "models/domain/text.h"

namespace crosshatch {

std::string Operator::formatted() const
{
    return replaced(variant.empty() ? name : name + "_" + variant, '.', '_');
}

} // namespace crosshatch
