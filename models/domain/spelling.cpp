#include "models/domain/spelling.h"

#include <algorithm>

namespace crosshatch {

std::string Spelling::reportedName(std::string_view rowName) const
{
    return nameWithAddresses.empty() ? nameWithDevice(rowName) : nameWithAddresses;
}

std::string Spelling::nameWithDevice(std::string_view rowName) const
{
    std::string name(rowName);
    return name.insert(name.size() - std::min<std::size_t>(tail, name.size()), token);
}

} // namespace crosshatch
