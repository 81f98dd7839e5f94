#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace crosshatch {

/// One of PyTorch's flags that tell apart two columns of one device, such as TEST_WITH_ROCM.
struct RunFlag {
    std::string_view name;
    bool isSet = true;

    auto operator<=>(const RunFlag&) const = default;
};

/// Those that are set where the column's tests run.
std::vector<RunFlag> flagsOf(std::string_view column);
bool flagsHold(const std::vector<RunFlag>& flags, std::string_view column);

/// "dynamo", "inductor", or empty for a column whose name says neither.
std::string_view compileModeOf(std::string_view column);

} // namespace crosshatch
