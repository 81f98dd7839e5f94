#include "models/review/guard_fate.h"
#include "models/review/site_comparison.h"
#include "models/suite/plain_code.h"

#include <algorithm>
#include <iterator>
#include <optional>

namespace crosshatch {
namespace {

/// Tests of one name in unrelated files and classes are one only if their bodies are this alike.
constexpr double leastMovedLikeness = 0.6;

using PlacesByName = std::map<std::string, std::vector<TestPlace>>;

PlacesByName testsOnlyIn(ChangeSide& own, ChangeSide& other, const std::set<std::string>& changed)
{
    PlacesByName places;
    for (const std::string& path : changed) {
        if (!path.ends_with(".py"))
            continue;
        const auto& kept = other.anchorsIn(path).owners;
        for (TestPlace& place : own.testsIn(path)) {
            if (!kept.contains({place.className, place.function}))
                places[functionLessDevice(place.function)].push_back(std::move(place));
        }
    }
    return places;
}

bool haveLikeBodies(const SiteComparison& sides, const TestPlace& old, const TestPlace& now)
{
    const auto wordsOf = [&](Revision& revision, const TestPlace& place) {
        const auto test = revision.find(place, sides.stop);
        return test ? revision.normalizer().of(test->function->location, sides.stop).words : "";
    };
    const auto before = wordsOf(sides.base.revision(), old);
    return !before.empty()
           && likenessOf(before, wordsOf(sides.head.revision(), now)) >= leastMovedLikeness;
}

std::optional<TestPlace> newPlaceAmong(const SiteComparison& sides, const TestPlace& old,
                                       const std::vector<TestPlace>& places)
{
    for (const auto part : {&TestPlace::className, &TestPlace::path}) {
        std::vector<TestPlace> alike;
        std::ranges::copy_if(places, std::back_inserter(alike), [&](const TestPlace& place) {
            return !(old.*part).empty() && place.*part == old.*part;
        });
        if (alike.size() == 1)
            return alike.front();
    }
    if (places.size() == 1 && haveLikeBodies(sides, old, places.front()))
        return places.front();
    return std::nullopt;
}

/// The names in it may stand for other code by now, which is not the move's doing.
bool isWrittenOn(const GeneratedTest& test, const SkipSite& guard)
{
    const auto code = plainCode(guard.location.text());
    return std::ranges::any_of(guardsOf(test), [&](const SkipSite* other) {
        return plainCode(other->location.text()) == code;
    });
}

} // namespace

TestMoves findTestMoves(const SiteComparison& sides, const std::set<std::string>& changed)
{
    const auto added = testsOnlyIn(sides.head, sides.base, changed);
    TestMoves moves;
    for (const auto& [name, gone] : testsOnlyIn(sides.base, sides.head, changed)) {
        const auto namesakes = added.find(name);
        if (namesakes == added.end())
            continue;
        for (const TestPlace& old : gone) {
            if (const auto now = newPlaceAmong(sides, old, namesakes->second))
                moves.emplace(old, *now);
        }
    }
    return moves;
}

std::vector<SiteChange> guardChangesOfMoves(const SiteComparison& sides, const TestMoves& moves)
{
    const auto& stop = sides.stop;
    CodeNormalizer& oldCode = sides.base.revision().normalizer();
    CodeNormalizer& newCode = sides.head.revision().normalizer();
    std::map<std::pair<SiteChange::Kind, SiteKey>, SiteChange> changes;
    for (const auto& [old, moved] : moves) {
        const auto before = sides.base.revision().find(old, stop);
        // One that went to a base class is still where it was.
        const TestPlace& place = sides.head.revision().find(old, stop) ? old : moved;
        const auto now = sides.head.revision().find(place, stop);
        if (!before || !now)
            continue;
        for (const SkipSite* guard : guardsOf(*before)) {
            if (guard->gate.condition.isNever() || !guard->location.file->inRepository
                || isWrittenOn(*now, *guard))
                continue;
            const GuardFate fate(*guard, *before, oldCode, stop);
            if (fate.in(*now, newCode).kind != GuardFate::Kind::Gone)
                continue;
            const auto [known, isNew] =
                changes.try_emplace({SiteChange::Kind::LostGuard, SiteKey(guard->location)},
                                    SiteChange{SiteChange::Kind::LostGuard, *guard});
            SiteChange& lost = known->second;
            lost.tests.push_back(labelOf(old));
            if (!isNew)
                continue;
            lost.remark = "left behind by the move to " + labelOf(moved)
                          + (moved.path == old.path ? "" : " in " + moved.path);
            lost.origin = sides.history.since({place, old}, [&](auto& test, Revision& revision) {
                return fate.in(test, revision.normalizer()).kind == GuardFate::Kind::Gone;
            });
        }
        for (const SkipSite& guard : now->testClass->sites) {
            if (guard.gate.effect != Effect::Skip || guard.gate.condition.isNever()
                || !guard.location.file->inRepository || isWrittenOn(*before, guard)
                || GuardFate(guard, *now, newCode, stop).in(*before, oldCode).kind
                       == GuardFate::Kind::Kept)
                continue;
            const auto [known, isNew] =
                changes.try_emplace({SiteChange::Kind::Widened, SiteKey(guard.location)},
                                    SiteChange{SiteChange::Kind::Widened, std::nullopt, guard});
            known->second.tests.push_back(labelOf(place));
            if (isNew) {
                known->second.remark = labelOf(old) + " was moved under it";
                known->second.origin =
                    sides.history.since({place, old}, [&](auto& test, Revision&) {
                        return test.testClass->name == now->testClass->name;
                    });
            }
        }
    }
    std::vector<SiteChange> all;
    all.reserve(changes.size());
    for (auto& [key, change] : changes) {
        std::ranges::sort(change.tests);
        change.tests.erase(std::ranges::unique(change.tests).begin(), change.tests.end());
        all.push_back(std::move(change));
    }
    return all;
}

} // namespace crosshatch
