#include "importers/dialects/googletest/reading/reachable_skips.h"

#include "importers/dialects/googletest/reading/sites.h"
#include "models/domain/text.h"

#include <algorithm>

namespace crosshatch::googletest {

ReachableSkips::ReachableSkips(CppProject::Units visible) : m_visible(std::move(visible))
{
    for (CppProject::Unit* unit : m_visible) {
        if (!unit->maySkip())
            continue;
        const CppOutline& outline = unit->outline();
        for (const SkipStatement& skip : outline.skips) {
            const Definition* owner = outline.definitionAround(skip.location.begin);
            SkipSite site = siteOf(skip, outline);
            // A helper is known by its name alone, so it only may be reached.
            site.gate.condition = Condition::constant(Truth::Unknown);
            if (owner && owner->macro.empty() && site.gate.stage == Stage::Body)
                m_ofHelpers.emplace(owner->name, std::move(site));
        }
    }
}

SkipSites ReachableSkips::of(const Definition& test)
{
    const auto [fixture, isNew] = m_ofFixtures.try_emplace(test.writtenOwner);
    if (isNew && test.macro != "TEST"
        && std::ranges::any_of(m_visible, &CppProject::Unit::maySkip)) {
        for (const char* method : {"SetUpTestSuite", "SetUpTestCase", "SetUp"}) {
            Seen seen;
            addSetUp(test.writtenOwner, method, seen, fixture->second);
        }
    }
    SkipSites sites = fixture->second;
    addBody(m_visible.front()->outline(), test, sites);
    return sites;
}

void ReachableSkips::addSetUp(std::string_view fixture, std::string_view method, Seen& seen,
                              SkipSites& sites)
{
    if (!seen.insert(fixture).second)
        return;
    std::vector<std::string_view> bases;
    SkipSites own;
    bool reachesBases = true;
    for (CppProject::Unit* unit : m_visible) {
        if (!contains(unit->file->text, fixture))
            continue;
        const CppOutline& outline = unit->outline();
        if (const auto found = outline.bases.find(fixture);
            bases.empty() && found != outline.bases.end())
            bases = found->second;
        for (const Definition& function : outline.functions) {
            if (function.owner != fixture || function.name != method)
                continue;
            // An override hides the base's method, unless it calls that.
            reachesBases = std::ranges::count(wordsIn(function.location.text()), method) > 1;
            addBody(outline, function, own);
        }
    }
    for (const auto base : reachesBases ? bases : std::vector<std::string_view>())
        addSetUp(base, method, seen, sites);
    sites.insert(sites.end(), own.begin(), own.end());
}

void ReachableSkips::addBody(const CppOutline& outline, const Definition& body,
                             SkipSites& sites) const
{
    const auto words = wordsIn(body.location.text());
    for (const auto word : Seen(words.begin(), words.end())) {
        for (auto [at, end] = m_ofHelpers.equal_range(word); word != body.name && at != end; ++at)
            sites.push_back(at->second);
    }
    const auto beginOf = [](const SkipStatement& skip) { return skip.location.begin; };
    for (auto skip = std::ranges::lower_bound(outline.skips, body.location.begin, {}, beginOf);
         skip != outline.skips.end() && skip->location.begin < body.location.end; ++skip)
        sites.push_back(siteOf(*skip, outline));
}

} // namespace crosshatch::googletest
