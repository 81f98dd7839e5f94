#include "importers/dialects/pytorch/writing/torch_names.h"

#include "models/domain/text.h"
#include "models/patch/python/python_text.h"
#include "models/suite/backend.h"

namespace crosshatch {

std::string labelOf(const Operator& op)
{
    return op.variant.empty() ? op.name : op.name + " (" + op.variant + ")";
}

std::vector<std::string> dtypesOf(const Targets& targets)
{
    std::set<std::string> dtypes;
    for (const Target* target : targets) {
        if (!target->test || target->test->dtypes.size() != 1)
            return {};
        dtypes.insert(target->test->dtypes.front());
    }
    return {dtypes.begin(), dtypes.end()};
}

std::string dtypeTuple(std::vector<std::string> dtypes,
                       const std::shared_ptr<const ModuleOutline>& module, Draft& draft)
{
    const auto torch = module ? nameIn(module, "torch", "", draft.imports) : "torch";
    for (std::string& dtype : dtypes)
        dtype.insert(0, torch + ".");
    return tupleText(dtypes);
}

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
