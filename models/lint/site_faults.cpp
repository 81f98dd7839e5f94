#include "models/domain/text.h"
#include "models/lint/faults.h"
#include "models/suite/plain_code.h"
#include "models/suite/test_identity.h"

#include <algorithm>
#include <map>

namespace crosshatch {
namespace {

using Rivals = std::vector<const DeclaredSite*>;

LintFinding shadowed(const DeclaredSite& site, const DeclaredSite& cover)
{
    const char* verb = cover.gate.effect == Effect::Skip ? " skips" : " covers";
    return {SiteFault::Kind::Shadowed,
            site.location,
            placeSeenFrom(cover.location, site.location) + " already" + verb
                + " all that this covers: " + codeOnOneLine(cover.location.text()),
            {cover.location}};
}

void addOverlaps(const Rivals& rivals, LintFindings& findings)
{
    if (rivals.size() < 2)
        return;
    std::map<const DeclaredSite*, std::string> code;
    for (const DeclaredSite* site : rivals)
        code[site] = plainCode(site->location.text());
    for (auto at = rivals.begin(); at != rivals.end(); ++at) {
        const DeclaredSite& site = **at;
        const auto isCopy = [&](const DeclaredSite* other) {
            return code[&site] == code[other]
                   || (isCoveredBy(site.gate, other->gate) && isCoveredBy(other->gate, site.gate)
                       && losesNothing(site, *other));
        };
        const auto covers = [&](const DeclaredSite* other) {
            return other != &site && isCoveredBy(site.gate, other->gate) && !isCopy(other)
                   && losesNothing(site, *other);
        };
        if (const auto first = std::find_if(rivals.begin(), at, isCopy); first != at) {
            findings.push_back({SiteFault::Kind::Duplicate,
                                site.location,
                                "repeats " + placeSeenFrom((*first)->location, site.location)
                                    + (site.target.empty() ? "" : ", for " + site.target),
                                {(*first)->location}});
        } else if (const auto cover = std::ranges::find_if(rivals, covers); cover != rivals.end()) {
            findings.push_back(shadowed(site, **cover));
        }
    }
}

/// Empty if it may act.
std::string whyItNeverActs(const DeclaredSite& site)
{
    // A constant with a name is a switch, which someone may mean to flip.
    if (site.gate.condition.isNever()
        && (site.kind.is(SiteTrait::Decorates) || site.kind.is(SiteTrait::InOperatorEntry))) {
        const auto text = lowered(plainCode(site.location.text()));
        if (contains(text, "if1"))
            return "its flag is compared with True, so the number 1 never skips";
        if (contains(text, "iffalse") || contains(text, "if=false") || contains(text, "unlesstrue"))
            return "its condition never holds";
    }
    Condition::Mentions mentions;
    if (site.kind.is(SiteTrait::NamesTest))
        site.gate.condition.addMentions(mentions);
    for (const std::string& name : mentions[fact::templateClass]) {
        const auto [stem, device] = splitClass(name);
        // A template may itself be named for a device, but then the entry would not name it again.
        if (!device.empty() && std::ranges::count(mentions[fact::device], lowered(device)) > 0)
            return "the class is compared before a device is added to it; if " + name
                   + " is generated, write " + std::string(stem);
    }
    return "";
}

} // namespace

void addSiteFaults(const Ledger& ledger, LintFindings& findings)
{
    std::map<std::tuple<const SourceFile*, std::string_view, std::string_view>, Rivals> groups;
    std::multimap<std::pair<const SourceFile*, std::string_view>, const DeclaredSite*> onClasses;
    for (const DeclaredSite& site : ledger.sites) {
        if (auto why = whyItNeverActs(site); !why.empty())
            findings.push_back({SiteFault::Kind::MatchesNothing, site.location, std::move(why)});
        const bool competes = site.kind.is(SiteTrait::Decorates)
                              || site.kind.is(SiteTrait::InOperatorEntry)
                              || site.kind.is(SiteTrait::ForOperator);
        // One place that makes several entries has no single condition to compare.
        if (!competes || site.group.empty()
            || site.gate.condition.implies(Condition::constant(Truth::No))
            || site.target.ends_with("…"))
            continue;
        const SourceFile* file = site.location.file.get();
        groups[{file, site.group,
                site.kind.is(SiteTrait::InOperatorEntry) ? std::string_view() : site.target}]
            .push_back(&site);
        if (site.kind.is(SiteTrait::OnClass)) {
            onClasses.emplace(std::pair(file, std::string_view(site.target)), &site);
        } else if (site.kind.is(SiteTrait::Decorates)) {
            for (auto [at, end] = onClasses.equal_range({file, beforeLast(site.target, '.')});
                 at != end; ++at) {
                if (isCoveredBy(site.gate, at->second->gate))
                    findings.push_back(shadowed(site, *at->second));
            }
        }
    }
    for (const auto& [key, rivals] : groups)
        addOverlaps(rivals, findings);
}

} // namespace crosshatch
