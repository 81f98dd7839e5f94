#include "models/domain/name_form.h"

#include <algorithm>

namespace crosshatch {

std::string NameForm::reportedName(std::string_view rowName) const
{
    return nameWithAddresses.empty() ? nameWithDevice(rowName) : nameWithAddresses;
}

std::string NameForm::nameWithDevice(std::string_view rowName) const
{
    std::string name(rowName);
    return name.insert(name.size() - std::min<std::size_t>(tail, name.size()), token);
}

} // namespace crosshatch
