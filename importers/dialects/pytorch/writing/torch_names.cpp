#include "importers/dialects/pytorch/writing/torch_names.h"

#include "models/patch/python/python_text.h"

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

} // namespace crosshatch
