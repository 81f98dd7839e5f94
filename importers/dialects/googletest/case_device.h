#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace crosshatch::googletest {

/// The attributes of a `<testcase>`.
struct ReportedCase {
    std::string_view className;
    std::string_view name;
    std::string_view typeParam;
    std::string_view valueParam;
};

struct CaseDevice {
    std::string device;
    /// The names of its row, which the same case has on every device.
    std::string className;
    std::string name;

    bool operator==(const CaseDevice&) const = default;
};

/// Nothing unless its parameters, their names and its instantiation name exactly one device.
std::optional<CaseDevice> deviceOfCase(const ReportedCase& reported);

} // namespace crosshatch::googletest
