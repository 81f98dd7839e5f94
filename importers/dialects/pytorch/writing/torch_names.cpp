#include "importers/dialects/pytorch/writing/torch_names.h"

#include "models/domain/dtype.h"
#include "models/domain/python_literals.h"
#include "models/domain/text.h"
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

std::optional<std::set<std::string>> dtypesAllowedFor(const GeneratedTest& test,
                                                      SyntaxTrees& syntax)
{
    for (const python::Node* decorator : decoratorsAt(test.function->location, syntax)) {
        const python::Node& call = decorator->children[0];
        const python::Node* choice = argumentOf(call, std::string::npos, "dtypes");
        if (choice && choice->text.ends_with("_one"))
            return std::set<std::string>();
        const python::Node* allowed = argumentOf(call, std::string::npos, "allowed_dtypes");
        if (!allowed || !python::isCollection(*allowed))
            continue;
        std::set<std::string> dtypes;
        for (const python::Node& item : allowed->children)
            dtypes.emplace(canonicalDtype(afterLast(item.text, '.')));
        if (!dtypes.contains(""))
            return dtypes;
    }
    return std::nullopt;
}

} // namespace crosshatch
