#include "importers/dialects/pytorch/writing/run_flags.h"

#include "models/domain/backend.h"
#include "models/domain/text.h"

namespace crosshatch {

std::vector<RunFlag> torchFlagsOf(std::string_view column)
{
    std::vector<RunFlag> flags;
    if (backendOf(column) == "rocm")
        flags.push_back({"TEST_WITH_ROCM"});
    if (const auto mode = compileModeOf(column); !mode.empty())
        flags.push_back({mode == "dynamo" ? "TEST_WITH_TORCHDYNAMO" : "TEST_WITH_TORCHINDUCTOR"});
    return flags;
}

std::string_view compileModeOf(std::string_view column)
{
    if (contains(column, "inductor"))
        return "inductor";
    return contains(column, "dynamo") ? "dynamo" : "";
}

} // namespace crosshatch
