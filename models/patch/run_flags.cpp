#include "models/patch/run_flags.h"

#include "models/domain/text.h"
#include "models/suite/backend.h"

#include <algorithm>

namespace crosshatch {

std::vector<RunFlag> flagsOf(std::string_view column)
{
    std::vector<RunFlag> flags;
    if (backendOf(column) == "rocm")
        flags.push_back({"TEST_WITH_ROCM"});
    if (const auto mode = compileModeOf(column); !mode.empty())
        flags.push_back({mode == "dynamo" ? "TEST_WITH_TORCHDYNAMO" : "TEST_WITH_TORCHINDUCTOR"});
    return flags;
}

bool flagsHold(const std::vector<RunFlag>& flags, std::string_view column)
{
    const auto set = flagsOf(column);
    return std::ranges::all_of(flags, [&](const RunFlag& flag) {
        return (std::ranges::count(set, flag.name, &RunFlag::name) > 0) == flag.isSet;
    });
}

std::string_view compileModeOf(std::string_view column)
{
    if (contains(column, "inductor"))
        return "inductor";
    return contains(column, "dynamo") ? "dynamo" : "";
}

} // namespace crosshatch
