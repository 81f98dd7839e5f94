#include "models/triage/causes/applicable_sites.h"

#include "models/domain/text.h"

#include <algorithm>
#include <tuple>

namespace crosshatch {
namespace {

struct LayeredSite : ApplicableSite {
    /// Lower for one that is further out.
    int layer = 0;
};

const OperatorSites* operatorIn(const OperatorTable* table, const GeneratedTest& test)
{
    const auto op = test.facts.find(fact::op);
    if (!table || op == test.facts.end())
        return nullptr;
    const auto found = table->find(op->second);
    return found == table->end() ? nullptr : &found->second;
}

Truth appliesTo(const SkipSite& site, const GeneratedTest& test)
{
    if (surelyRaised(site, &test))
        return Truth::Yes;
    const Truth applies = site.gate.condition.evaluate(test.facts);
    const auto lender = test.testClass->borrowsGatesOf;
    if (lender.empty() || test.factOr(fact::device) == "cpu" || site.gate.effect == Effect::Omit)
        return applies;
    // Which of its gates were pointed at this device is decided as the vendor's code runs.
    Facts asLender = test.facts;
    asLender[fact::device] = lender;
    return site.gate.condition.evaluate(asLender) == applies ? applies : Truth::Unknown;
}

std::vector<ApplicableSite> inOrderOfActing(std::vector<LayeredSite> sites)
{
    // Expected failures do not hide each other, so the one that was applied first is named.
    std::ranges::stable_sort(sites, {}, [](const LayeredSite& one) {
        const bool skips = one.site->gate.effect != Effect::XFail;
        const bool isMark = one.site->gate.stage == Stage::PytestMark || isOwnMark(*one.site);
        return std::tuple(!skips, skips ? one.site->gate.stage : Stage::Body, !skips && isMark,
                          skips || isMark ? one.layer : -one.layer);
    });
    return {sites.begin(), sites.end()};
}

} // namespace

bool isOwnMark(const SkipSite& site)
{
    return site.gate.stage == Stage::OwnMark || site.gate.stage == Stage::MadeMark;
}

bool isCallAt(const SkipSite& site, std::span<const RecordedPlace> places)
{
    const Location& at = site.location;
    return site.kind.is(SiteTrait::Call) && std::ranges::any_of(places, [&](const auto& place) {
               return at.line <= place.line && place.line <= at.lastLine
                      && afterLast(place.path, '/') == afterLast(at.file->path, '/');
           });
}

bool surelyRaised(const SkipSite& site, const GeneratedTest* test)
{
    return test && test->skippedAt.size() == 1 && isCallAt(site, test->skippedAt);
}

bool lacksOperatorSource(const GeneratedTest& test)
{
    return !test.factOr(fact::op).empty() && !operatorIn(test.function->operators.get(), test);
}

std::vector<ApplicableSite> applicableSites(const GeneratedTest& test)
{
    std::vector<LayeredSite> found;
    int layer = 0;
    const auto consider = [&](const SkipSite& site) {
        if (const Truth applies = appliesTo(site, test); applies != Truth::No)
            found.push_back({{&site, applies}, layer});
    };
    const auto addLayer = [&](const SkipSites& sites) {
        std::ranges::for_each(sites, consider);
        ++layer;
    };
    // From the outside in: what a generator adds wraps the function's own decorators.
    if (const auto* entries = operatorIn(&test.function->opEntries, test))
        addLayer(entries->sites);
    for (const ApplicableSite& entry : test.listed) {
        if (entry.site->gate.stage != Stage::Body)
            found.push_back({entry, layer});
    }
    ++layer;
    if (const auto* info = operatorIn(test.function->operators.get(), test)) {
        addLayer(info->sites);
        addLayer(info->omissions);
    }
    for (const Choice* choice : test.choices)
        addLayer(choice->sites);
    // pytest goes through the marks of a test from the nearest outwards.
    const int pastOwn = layer + 2 * static_cast<int>(test.function->sites.size());
    for (int nearer = 0; const SkipSite& site : test.function->sites) {
        const bool isMark = site.gate.stage == Stage::PytestMark || isOwnMark(site);
        if (const Truth applies = appliesTo(site, test); applies != Truth::No)
            found.push_back({{&site, applies},
                             isMark && site.gate.effect == Effect::Skip ? pastOwn - 1 - nearer
                                                                        : layer + nearer});
        ++nearer;
    }
    layer = pastOwn;
    addLayer(test.testClass->sites);
    for (const ApplicableSite& entry : test.listed) {
        if (entry.site->gate.stage == Stage::Body)
            found.push_back({entry, layer});
    }
    return inOrderOfActing(std::move(found));
}

} // namespace crosshatch
