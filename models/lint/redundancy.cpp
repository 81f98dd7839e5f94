#include "models/domain/text.h"
#include "models/lint/faults.h"

#include <algorithm>
#include <set>

namespace crosshatch {
namespace {

/// Its message, note and comment, as far as they tell anything.
std::set<std::string> explanationsOf(const DeclaredSite& site)
{
    std::set<std::string> said{site.note, site.gate.reason.hasText() ? site.gate.reason.text() : "",
                               commentOf(site.location)};
    // A site of several lines may have its comment inside.
    for (const auto line : split(site.location.text(), "\r\n")) {
        if (const auto at = line.find("# "); at != line.npos)
            said.emplace(trimmed(line.substr(at + 2)));
    }
    std::erase_if(said,
                  [](const std::string& text) { return text.empty() || isStockReason(text); });
    return said;
}

} // namespace

bool losesNothing(const DeclaredSite& site, const DeclaredSite& cover)
{
    const auto own = explanationsOf(site);
    const auto covers = explanationsOf(cover);
    if (!std::ranges::includes(covers, own))
        return false;
    if (!own.empty())
        return site.gate.effect == cover.gate.effect;
    // With no words of its own, a site still tells what will be left once the other is lifted: that
    // some tests fail for another reason, or on machines that its condition picks.
    const bool isEntry = !site.kind.is(SiteTrait::Decorates) && !site.kind.is(SiteTrait::Call);
    const bool isDecided = site.gate.condition.implies(site.gate.condition);
    return isCoveredBy(cover.gate, site.gate)
           || (isEntry && covers.empty() && (isDecided || site.gate.effect == Effect::Omit));
}

} // namespace crosshatch
