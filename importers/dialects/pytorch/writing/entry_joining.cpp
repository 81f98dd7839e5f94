#include "importers/dialects/pytorch/writing/entry_joining.h"

#include "importers/dialects/pytorch/writing/torch_names.h"
#include "models/domain/dtype.h"
#include "models/domain/text.h"
#include "models/patch/python/brackets.h"

namespace crosshatch {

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
