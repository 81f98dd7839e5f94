#include "models/review/site_change.h"

#include "models/domain/text.h"
#include "models/review/gate_extent.h"

#include <algorithm>

namespace crosshatch {
namespace {

std::string verbOfEffect(Effect effect, bool isPast)
{
    switch (effect) {
    case Effect::Skip:
        return isPast ? "skipped" : "skips";
    case Effect::XFail:
        return isPast ? "expected a failure of" : "expects a failure of";
    case Effect::SwallowedFailure:
        return isPast ? "hid a failure of" : "hides a failure of";
    case Effect::Omit:
        break;
    }
    return isPast ? "left out" : "leaves out";
}

} // namespace

std::string SiteChange::scope() const
{
    const auto now = extentOf(site().gate);
    const auto then = before ? extentOf(before->gate) : now;
    return then == now ? now : then + " → " + now;
}

std::string SiteChange::message() const
{
    return verbOfEffect(site().gate.effect, !after) + " " + reach + " on " + scope()
           + (remark.empty() ? "" : "; " + remark);
}

std::string RevisionReview::verdict() const
{
    constexpr std::array<const char*, siteChangeNames.size()> verbs{
        "lost in a move", "added", "widened", "edited", "narrowed", "removed"};
    std::vector<std::string> parts;
    for (std::size_t kind = 0; kind < verbs.size(); ++kind) {
        const auto count = static_cast<std::size_t>(
            std::ranges::count(changes, static_cast<SiteChange::Kind>(kind), &SiteChange::kind));
        if (count > 0)
            parts.push_back(counted(count, kind == 0 ? "guard" : "skip") + " " + verbs[kind]);
    }
    if (!parts.empty())
        return joined(parts, ", ") + ".";
    return warnings.empty() ? "No skip was added, removed or changed."
                            : "Incomplete: some files were not read in full. In the others, no "
                              "skip was added, removed or changed.";
}

} // namespace crosshatch
