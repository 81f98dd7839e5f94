#include "importers/dialects/pytorch/writing/torch_names.h"

#include "importers/dialects/pytorch/ci/test_modes.h"
#include "models/domain/dtype.h"
#include "models/domain/text.h"
#include "models/patch/python/brackets.h"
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

bool joinEntry(const SkipSites& sites, Silencing& silencing, const StyleContext& context)
{
    const Target& first = *silencing.targets.front();
    const auto dtypes = dtypesOf(silencing.targets);
    if (!context.mayJoinEntries || dtypes.empty() || !first.flags.empty())
        return false;
    for (const SkipSite& site : sites) {
        const Location& place = site.location;
        if (site.gate.effect != first.effect || !place.file->inRepository)
            continue;
        const python::Node& call = context.syntax.nodeAt(place);
        const python::Node* listed = argumentOf(call, std::string::npos, "dtypes");
        if (!listed || !hasBrackets(*listed) || listed->children.empty()
            || !listed->children[0].text.starts_with("torch."))
            continue;
        Facts facts = first.test->facts;
        facts[fact::dtype] = canonicalDtype(afterLast(listed->children[0].text, '.'));
        const auto needs = [&](const char* name) {
            Facts other = facts;
            other[name] += " other";
            return site.gate.condition.evaluate(other) == Truth::No;
        };
        if (site.gate.condition.evaluate(facts) != Truth::Yes || !needs(fact::device)
            || (site.kind.is(SiteTrait::InOperatorEntry)
                && !(needs(fact::function) && needs(fact::templateClass))))
            continue;
        for (const std::string& dtype : dtypes)
            silencing.draft.additions.push_back({locate(*listed, place.file), "torch." + dtype});
        return true;
    }
    return false;
}

} // namespace crosshatch
