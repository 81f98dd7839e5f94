#pragma once

#include "models/domain/name_form.h"

#include <map>
#include <vector>

namespace crosshatch {

class StringTable;

/// How a runner appends the values of a test's parameters to its name, as in "test_a[cpu-3]".
struct ParameterSyntax {
    char open = 0;
    char separator = 0;
    /// Empty if the values end with the name.
    std::string_view close;
};

/// False if none of the names has parameters. It is quick.
bool mayHaveParameters(const StringTable& names);

/// The values in a name, as views of it.
struct ParameterValues {
    const ParameterSyntax* syntax = nullptr;
    /// The name before them.
    std::string_view function;
    std::vector<std::string_view> values;
};

ParameterValues parameterValuesIn(std::string_view name);

enum class ValueKind : std::uint8_t {
    Other,
    /// A device whose name is also a common word, as "meta" is.
    Doubtful,
    /// One that holds arrays, and may have devices of its own.
    Library,
    Device,
};

/// Which values of parameters name a backend.
struct BackendValues {
    /// In lower case, beside those that the dialects know.
    std::map<std::string, ValueKind, std::less<>> added;
    /// No others count.
    bool isComplete = false;

    /// In any letter case. "cuda:1" and "device=cuda" are what "cuda" is.
    ValueKind kindOf(std::string_view value) const;
};

/// The value as BackendValues holds it.
std::string backendInValue(std::string_view value);

/// The one backend among the values in a name; nothing for a pair. It depends on no other test, so
/// a shard gives the rows of the whole run. `recorded` is the device that a value such as "device0"
/// stands for, if that is known.
DeviceParameter findDeviceParameter(std::string_view name, const BackendValues& backends = {},
                                    std::string_view recorded = {});

/// "cpu/on-rocm+asan" for the parameter "cpu" on the machine "rocm/asan".
std::string columnOnMachine(std::string_view parameter, std::string_view machine);
/// The reverse, for the column of a parameter. Its backend is "default" if the name tells none.
std::string machineInName(std::string_view column);
/// The column that a result would have if its test had no device parameter.
std::string machineOf(std::string_view column, const DeviceParameter& parameter);

/// Whether correcting a column so says that its parameter is no device.
bool disownsParameter(std::string_view column, std::string_view corrected);

/// How the reason of a column starts if a parameter chose it.
inline constexpr std::string_view parameterReason = "the test parameter";

} // namespace crosshatch
