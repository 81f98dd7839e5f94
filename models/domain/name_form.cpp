#include "models/domain/name_form.h"

#include <algorithm>

namespace crosshatch {

std::string DeviceParameter::takenFrom(std::string_view testName) const
{
    return std::string(testName).erase(testName.size() - tail - text.size(), text.size());
}

std::string NameForm::reportedName(std::string_view rowName) const
{
    return exactName.empty() ? nameWithDevice(rowName) : exactName;
}

std::string NameForm::nameWithDevice(std::string_view rowName) const
{
    std::string name(rowName);
    const std::size_t after = token.empty() ? parameter.tail : tail;
    return name.insert(name.size() - std::min(after, name.size()),
                       token.empty() ? parameter.text : token);
}

} // namespace crosshatch
