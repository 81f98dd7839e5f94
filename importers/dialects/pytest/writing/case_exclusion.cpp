#include "importers/dialects/pytest/writing/case_exclusion.h"

#include "models/patch/text/lines.h"

namespace crosshatch {

std::string noneOfCases(const Targets& freed, const Freeing& freeing, TestBody& body,
                        bool isTheirDef)
{
    std::set<std::string_view> twins;
    for (const Target& kept : freeing.kept)
        twins.insert(kept.nodeId);
    std::vector<Terms> all;
    for (const Target* target : freed) {
        std::vector<std::optional<Term>> needed;
        if (target->sharesDef || freeing.isShared)
            needed.push_back(body.classOf(*target));
        if (!isTheirDef || target->name != target->test->function->name)
            needed.push_back(body.nameOf(*target));
        if (twins.contains(target->nodeId)) {
            needed.push_back(body.terms().deviceVariable(*target));
            body.terms().draft().asksForDevice = true;
        }
        Terms& terms = all.emplace_back();
        for (const auto& term : needed) {
            if (!term)
                return "";
            terms.push_back(*term);
        }
        if (terms.empty())
            return "";
    }
    return exclusionText(mergeAlternatives(all), indentStep(body.terms().module()->file->text));
}

} // namespace crosshatch
