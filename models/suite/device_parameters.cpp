#include "models/suite/device_parameters.h"

#include "models/domain/dtype.h"
#include "models/domain/text.h"
#include "models/suite/backend.h"
#include "models/suite/device_naming.h"
#include "models/suite/dialect.h"

#include <algorithm>
#include <optional>
#include <tuple>
#include <unordered_map>

namespace crosshatch {
namespace {

constexpr std::string_view machinePrefix = "on-";

ValueKind knownKindOf(std::string_view word)
{
    static const auto kinds = [] {
        std::unordered_map<std::string_view, ValueKind> all;
        for (const DeviceNaming* naming : partsOfDialects<&Dialect::devices>()) {
            for (const auto& [words, kind] : {std::pair(naming->doubtful, ValueKind::Doubtful),
                                              {naming->libraries, ValueKind::Library},
                                              {naming->builtIn, ValueKind::Device},
                                              {naming->plugins, ValueKind::Device},
                                              {naming->onlyInParameters, ValueKind::Device}}) {
                for (const std::string_view one : words)
                    all.emplace(one, kind);
            }
            for (const auto& borrower : naming->borrowers)
                all.emplace(borrower.backend, ValueKind::Device);
        }
        return all;
    }();
    const auto found = kinds.find(word);
    return found == kinds.end() ? ValueKind::Other : found->second;
}

std::string_view withoutKeyword(std::string_view value)
{
    return value.starts_with("device=") || value.starts_with("backend=") ? afterLast(value, '=')
                                                                         : value;
}

/// pytest numbers the values that it cannot spell, after their parameter.
bool isNumberedDevice(std::string_view value)
{
    constexpr std::string_view stem = "device";
    return value.starts_with(stem) && value.size() > stem.size()
           && std::ranges::all_of(value.substr(stem.size()), isDigit);
}

/// Takes in the values from `first` to `last`, and the separator or brackets that they need.
void setPlace(DeviceParameter& parameter, std::string_view name, const ParameterValues& all,
              std::size_t first, std::size_t last)
{
    auto begin = static_cast<std::size_t>(all.values[first].data() - name.data());
    auto end =
        static_cast<std::size_t>(all.values[last].data() - name.data()) + all.values[last].size();
    if (last + 1 < all.values.size()) {
        ++end;
    } else {
        --begin;
        end += first == 0 ? all.syntax->close.size() : 0;
    }
    parameter.text = name.substr(begin, end - begin);
    parameter.tail = static_cast<std::uint32_t>(name.size() - end);
}

std::string_view variantsIn(std::string_view column)
{
    return column.substr(backendOf(column).size());
}

} // namespace

bool mayHaveParameters(const StringTable& names)
{
    return std::ranges::any_of(partsOfDialects<&Dialect::devices>(), [&](const auto* naming) {
        return naming->parameters && names.mayHold({&naming->parameters->open, 1});
    });
}

ParameterValues parameterValuesIn(std::string_view name)
{
    for (const DeviceNaming* naming : partsOfDialects<&Dialect::devices>()) {
        const ParameterSyntax* syntax = naming->parameters;
        const auto open = syntax ? name.find(syntax->open) : name.npos;
        // After a space it is the message of a subtest, or a part of a sentence.
        if (open == name.npos || open == 0 || contains(name.substr(0, open), " ")
            || !name.ends_with(syntax->close))
            continue;
        ParameterValues found{syntax, name.substr(0, open)};
        auto rest = name.substr(open + 1, name.size() - open - 1 - syntax->close.size());
        for (std::size_t cut = 0; cut != rest.npos; rest.remove_prefix(cut + 1)) {
            cut = rest.find(syntax->separator);
            found.values.push_back(rest.substr(0, cut));
        }
        return found;
    }
    return {};
}

std::string backendInValue(std::string_view value)
{
    value = withoutKeyword(value);
    const auto stem = beforeLast(value, ':');
    const bool hasIndex =
        !stem.empty() && std::ranges::all_of(afterLast(value, ':'), isAlphanumeric);
    return lowered(hasIndex ? stem : value);
}

ValueKind BackendValues::kindOf(std::string_view value) const
{
    const auto word = backendInValue(value);
    if (const auto found = added.find(word); found != added.end())
        return found->second;
    return isComplete ? ValueKind::Other : knownKindOf(word);
}

DeviceParameter findDeviceParameter(std::string_view name, const BackendValues& backends,
                                    std::string_view recorded)
{
    const ParameterValues all = parameterValuesIn(name);
    const auto& values = all.values;
    std::optional<std::size_t> device;
    std::optional<std::size_t> library;
    int devices = 0;
    int libraries = 0;
    for (std::size_t at = 0; at < values.size(); ++at) {
        const bool isRecorded = !recorded.empty() && isNumberedDevice(values[at])
                                && (!backends.isComplete || backends.added.contains(recorded));
        const auto kind = isRecorded ? ValueKind::Device : backends.kindOf(values[at]);
        devices += kind == ValueKind::Device || kind == ValueKind::Doubtful ? 1 : 0;
        libraries += kind == ValueKind::Library ? 1 : 0;
        device = kind == ValueKind::Device ? at : device;
        library = kind == ValueKind::Library ? at : library;
    }
    if (devices > 1 || libraries > 1 || (!device && !library))
        return {};

    // What follows a library may be a device that only it has, or stand for its lack of any.
    bool takesNone = false;
    if (!device && *library + 1 < values.size()) {
        const auto next = values[*library + 1];
        const auto dtype = *library + 2 < values.size() ? values[*library + 2] : "";
        takesNone = next == "None" && (dtype == "None" || !canonicalDtype(dtype).empty());
        if (isNumberedDevice(next) || lowered(next).ends_with("_device"))
            device = *library + 1;
    }
    std::size_t first = device ? *device : *library;
    std::size_t last = takesNone ? first + 1 : first;
    const bool isRecorded = !recorded.empty() && isNumberedDevice(values[first]);
    const auto value = isRecorded ? recorded : withoutKeyword(values[first]);
    DeviceParameter parameter{lowered(value), backendInValue(value)};
    if (device && library && (*device + 1 == *library || *library + 1 == *device)) {
        parameter.name = lowered(withoutKeyword(values[*library])) + "-" + parameter.name;
        std::tie(first, last) = std::minmax(*device, *library);
    }
    setPlace(parameter, name, all, first, last);
    return parameter;
}

std::string columnOnMachine(std::string_view parameter, std::string_view machine)
{
    std::string column(parameter);
    if (backendOf(machine) == "default")
        return column.append(variantsIn(machine));
    return column.append("/").append(machinePrefix).append(replaced(machine, '/', '+'));
}

std::string machineInName(std::string_view column)
{
    const auto variants = variantsIn(column);
    if (variants.empty() || !variants.substr(1).starts_with(machinePrefix))
        return "default" + std::string(variants);
    std::string machine(variants.substr(1 + machinePrefix.size()));
    if (const auto plus = machine.find('+'); plus != machine.npos)
        machine[plus] = '/';
    return machine;
}

bool disownsParameter(std::string_view column, std::string_view corrected)
{
    return column != corrected && corrected == machineInName(column);
}

std::string machineOf(std::string_view column, const DeviceParameter& parameter)
{
    if (!parameter)
        return std::string(column);
    auto machine = machineInName(column);
    if (backendOf(machine) != "default")
        return machine;
    if (backendOf(column) != parameter.name)
        return std::string(column);
    return parameter.isOfMachine ? parameter.device + std::string(variantsIn(column)) : machine;
}

} // namespace crosshatch
