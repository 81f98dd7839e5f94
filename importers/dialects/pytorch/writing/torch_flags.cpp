#include "importers/dialects/pytorch/writing/torch_flags.h"

#include "importers/dialects/pytorch/ci/test_modes.h"
#include "models/suite/backend.h"

namespace crosshatch {

std::vector<RunFlag> torchFlagsOf(std::string_view column, std::string_view file)
{
    std::vector<RunFlag> flags;
    if (backendOf(column) == "rocm")
        flags.push_back({"TEST_WITH_ROCM", true, "rocm"});
    if (const auto mode = compileModeOf(column, file); !mode.empty())
        flags.push_back({mode == "dynamo" ? "TEST_WITH_TORCHDYNAMO" : "TEST_WITH_TORCHINDUCTOR"});
    for (const auto variant : variantsOfColumn(column)) {
        if (variant == "aot_eager" || variant == "crossref")
            flags.push_back({variant == "crossref" ? "TEST_WITH_CROSSREF" : "TEST_WITH_AOT_EAGER"});
    }
    return flags;
}

} // namespace crosshatch
