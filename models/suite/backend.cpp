#include "models/suite/backend.h"

#include "models/domain/error.h"
#include "models/domain/text.h"
#include "models/suite/device_naming.h"
#include "models/suite/dialect.h"

#include <algorithm>

namespace crosshatch {

bool isKnownBackend(std::string_view name)
{
    const auto device = deviceOf(name);
    return std::ranges::any_of(partsOfDialects<&Dialect::devices>(), [&](const auto* naming) {
        return std::ranges::count(naming->builtIn, device) > 0
               || std::ranges::count(naming->plugins, device) > 0;
    });
}

bool isBuiltInDevice(std::string_view device)
{
    return std::ranges::any_of(partsOfDialects<&Dialect::devices>(), [&](const auto* naming) {
        return std::ranges::count(naming->builtIn, device) > 0;
    });
}

bool standsForPlugins(std::string_view device)
{
    const auto& all = partsOfDialects<&Dialect::devices>();
    return !device.empty() && std::ranges::count(all, device, &DeviceNaming::anyPlugin) > 0;
}

bool namesSecondDevice(std::string_view variable)
{
    const auto lower = lowered(variable);
    return std::ranges::any_of(split(lower, "_."), [](std::string_view word) {
        return isKnownBackend(word) || isWordOf("ref other host", word);
    });
}

std::string_view backendOf(std::string_view column)
{
    return column.substr(0, column.find('/'));
}

std::vector<std::string_view> variantsOfColumn(std::string_view column)
{
    return split(column.substr(backendOf(column).size()), "/+");
}

std::vector<bool> columnsNamed(std::span<const std::string> columns,
                               std::span<const std::string> devices)
{
    std::vector<std::string> names(columns.size());
    std::ranges::transform(columns, names.begin(), lowered);
    std::vector<bool> named(names.size(), devices.empty());
    for (const std::string& given : devices) {
        const auto device = lowered(given);
        const bool exact = std::ranges::count(names, device) > 0;
        bool found = false;
        for (std::size_t column = 0; column < names.size(); ++column) {
            if ((exact ? names[column] : backendOf(names[column])) == device)
                named[column] = found = true;
        }
        if (!found)
            throw Error("no column \"" + given + "\"; there are: " + joined(names, ", "));
    }
    return named;
}

std::string_view deviceOf(std::string_view backend)
{
    for (const DeviceNaming* naming : partsOfDialects<&Dialect::devices>()) {
        for (const auto& [borrower, device] : naming->borrowers) {
            if (borrower == backend)
                return device;
        }
    }
    return backend;
}

bool isOwnDevice(std::string_view backend, std::string_view device)
{
    return deviceOf(backend) == device
           || (standsForPlugins(device) && !isBuiltInDevice(deviceOf(backend)));
}

} // namespace crosshatch
