#include "models/review/site_comparison.h"

#include "models/domain/text.h"
#include "models/suite/plain_code.h"

#include <algorithm>
#include <array>
#include <tuple>

namespace crosshatch {
namespace {

std::string testsInWords(const std::vector<std::string>& tests)
{
    constexpr std::size_t mostNamed = 2;
    if (tests.size() <= mostNamed)
        return joined(tests, " and ");
    const auto owner = beforeLast(tests.front(), '.');
    const bool isOneClass = !owner.empty() && beforeLast(tests.back(), '.') == owner;
    return counted(tests.size(), "test")
           + (isOneClass ? " of " + std::string(owner) : ", such as " + tests.front());
}

/// Other sites name their tests themselves.
bool isReachedThroughCode(const SkipSite& site)
{
    using enum SiteTrait;
    constexpr std::array traits{Decorates, Call,          Mark,         CoversClass,
                                OnCase,    InOperatorSet, LimitsDevices};
    return site.location.file->path.ends_with(".py")
           && std::ranges::any_of(traits, [&](SiteTrait trait) { return site.kind.is(trait); });
}

void addReach(SiteChange& change, const DeclaredSite& site, const Anchor& anchor, ChangeSide& side)
{
    const std::string& path = site.location.file->path;
    const bool isOnTest = anchor.owner.starts_with("test") && !contains(anchor.owner, "/");
    if (!isReachedThroughCode(site)) {
        change.reach = site.target.empty() ? "the tests that use " + anchor.owner : site.target;
        if (!site.target.empty())
            change.tests = {site.target};
        return;
    }
    change.tests = isOnTest ? std::vector{labelOf({path, anchor.container, anchor.owner})}
                            : side.testsReaching(site.location, anchor);
    change.reach = !change.tests.empty()  ? testsInWords(change.tests)
                   : anchor.owner.empty() ? "the tests of " + path
                                          : "the tests that use " + anchor.owner;
    if (site.kind.is(SiteTrait::InOperatorSet))
        change.reach = site.target + " in " + change.reach;
}

} // namespace

std::vector<SiteChange> compareSites(const SiteComparison& sides)
{
    using enum SiteChange::Kind;
    const auto changed = sides.history.changedFiles();
    const TestMoves moves = findTestMoves(sides, changed);
    std::vector<SiteChange> changes = guardChangesOfMoves(sides, moves);
    std::set<SiteKey> lostGuards;
    for (SiteChange& change : changes) {
        const SkipSite& site = change.site();
        change.reach = testsInWords(change.tests);
        change.reason = DeclaredSite{site}.reason();
        if (change.kind == LostGuard)
            lostGuards.emplace(site.location);
    }
    std::set<TestPlace> arrivals;
    for (const auto& [old, now] : moves)
        arrivals.insert(now);

    std::set<SiteKey> added;
    const auto ofMoves = changes.size();
    for (const auto& [before, after, kind] : pairSites(sides, changed)) {
        throwIfStopped(sides.stop);
        const DeclaredSite& site = after ? *after : *before;
        ChangeSide& side = after ? sides.head : sides.base;
        const std::string& path = site.location.file->path;
        const Anchor anchor = side.anchorOf(site);
        const TestPlace place{path, anchor.container, anchor.owner};
        const bool lacksOwner = !anchor.isEntry && !anchor.owner.empty()
                                && !(after ? sides.base : sides.head).defines(path, anchor);
        // A skip that went with its test enables nothing.
        if (!after
            && (lostGuards.contains(SiteKey(site.location))
                || (lacksOwner && !moves.contains(place))))
            continue;
        SiteChange& change = changes.emplace_back(SiteChange{kind});
        if (before)
            change.before = static_cast<const SkipSite&>(*before);
        if (after)
            change.after = static_cast<const SkipSite&>(*after);
        addReach(change, site, anchor, side);
        change.reason = site.reason();
        change.origin = after ? sides.history.additionOf(site.location)
                              : sides.history.removalOf(site.location);
        if (kind == Added)
            added.emplace(site.location);
        if (kind == Added && lacksOwner && !arrivals.contains(place))
            change.remark = anchor.owner + " is new";
        else if (before && after && before->gate.effect != after->gate.effect)
            change.remark = "its effect was " + std::string(nameOf(before->gate.effect));
        else if (before && after
                 && plainCode(before->location.text()) == plainCode(after->location.text()))
            change.remark = "what changed is the code around it, or a definition that it uses";
    }
    // A guard that is new itself has been listed with all its tests.
    const auto endOfMoves = changes.begin() + static_cast<std::ptrdiff_t>(ofMoves);
    changes.erase(std::remove_if(changes.begin(), endOfMoves,
                                 [&](const SiteChange& change) {
                                     return change.after
                                            && added.contains(SiteKey(change.after->location));
                                 }),
                  endOfMoves);
    std::ranges::stable_sort(changes, {}, [](const SiteChange& change) {
        const Location& at = change.site().location;
        return std::tuple(change.kind, std::string_view(at.file->path), at.begin);
    });
    return changes;
}

} // namespace crosshatch
