#include "models/domain/text.h"
#include "models/patch/editing.h"
#include "models/patch/text/lines.h"

namespace crosshatch {
namespace {

using python::Node;

/// The site is the whole `subtest(…)`, of which only the decorator may go.
std::optional<Draft> withoutSubtestDecorator(const Freeing& freeing, const NodePath& path)
{
    const SkipSite& site = freeing.site;
    const Node& call = *path.back();
    const Node* list =
        site.kind.is(SiteTrait::HoldsValues) ? argumentOf(call, 2, "decorators") : nullptr;
    if (!list || !python::isCollection(*list))
        return std::nullopt;
    Draft draft;
    const auto& file = site.location.file;
    const auto& arguments = call.child("arguments")->children;
    if (list->children.size() == 1 && arguments.size() == 2
        && arguments[0].type != "keyword_argument") {
        draft.edits.push_back(replacement(site.location, dedented(arguments[0].text, "")));
        return draft;
    }
    for (const Node& decorator : list->children) {
        const bool hasEffect = site.gate.effect == Effect::Skip
                                   ? containsCaseBlind(decorator.text, "skip")
                                   : containsCaseBlind(decorator.text, "expectedfailure");
        if (hasEffect || list->children.size() == 1)
            draft.removals.push_back({locate(decorator, file), WhenEmptied::GoesWithItsKey});
    }
    return draft.removals.size() == 1 ? std::optional(std::move(draft)) : std::nullopt;
}

} // namespace

extern const SiteRemover subtestRemover{withoutSubtestDecorator};

} // namespace crosshatch
