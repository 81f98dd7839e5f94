#include "models/triage/causes.h"

#include <algorithm>

namespace crosshatch {
namespace {

const SkipSites* sitesOfOperator(const OperatorTable* table, const GeneratedTest& test)
{
    const auto op = test.facts.find(fact::op);
    if (!table || op == test.facts.end())
        return nullptr;
    const auto found = table->find(op->second);
    return found == table->end() ? nullptr : &found->second.sites;
}

bool lacksOperatorSource(const GeneratedTest& test)
{
    return test.facts.contains(fact::op) && !sitesOfOperator(test.function->operators.get(), test);
}

bool fits(const Gate& gate, Outcome outcome, std::string_view message)
{
    switch (gate.effect) {
    case Effect::Skip:
        return outcome == Outcome::Skip && gate.reason.matches(message);
    case Effect::XFail:
        return outcome == Outcome::XFail || outcome == Outcome::XPass;
    case Effect::SwallowedFailure:
        return outcome == Outcome::XPass;
    }
    return false;
}

/// How well a site that fits is borne out, by its condition and by the reported reason.
int evidence(const ApplicableSite& candidate, Outcome outcome)
{
    if (outcome == Outcome::Skip && candidate.site->gate.reason.hasText())
        return 2;
    return candidate.applies == Truth::Yes ? 1 : 0;
}

Confidence confidenceOfFirst(const std::vector<ApplicableSite>& fitting, const GeneratedTest& test,
                             Outcome outcome)
{
    const ApplicableSite& first = fitting.front();
    const bool applies = first.applies == Truth::Yes;
    const auto rivals = std::count_if(fitting.begin() + 1, fitting.end(), [&](const auto& other) {
        return other.site->location != first.site->location
               && (outcome != Outcome::Skip || other.site->gate.reason.hasText());
    });
    if (evidence(first, outcome) == 0)
        return rivals == 0 && outcome != Outcome::Skip ? Confidence::Likely : Confidence::Possible;
    if (!applies && rivals > 0)
        return Confidence::Possible;

    // Every expected failure that applies is as responsible as the next, and an operator's own
    // entries wrap outside the test's decorators, so unread ones might have come first.
    const bool unreadRival = lacksOperatorSource(test)
                             && (outcome != Outcome::Skip || first.site->kind != "op-entry")
                             && first.site->gate.stage == Stage::FunctionMark;
    const bool proven = outcome == Outcome::Skip ? evidence(first, outcome) == 2 : rivals == 0;
    return proven && !unreadRival && !test.guessed ? Confidence::Certain : Confidence::Likely;
}

std::string whatWasSearched(const GeneratedTest& test)
{
    std::string note = "nothing on " + test.function->name + " (" + test.function->location.place()
                       + ") or its class accounts for it";
    if (lacksOperatorSource(test))
        note += "; the operator's own entries were not read, so add the folder that holds "
                "torch/testing as a source (--source)";
    return note;
}

} // namespace

std::string_view nameOf(Confidence confidence)
{
    constexpr std::array<std::string_view, 3> names{"possible", "likely", "certain"};
    return names[static_cast<std::size_t>(confidence)];
}

std::vector<ApplicableSite> applicableSites(const GeneratedTest& test)
{
    std::vector<ApplicableSite> found;
    const auto consider = [&](const SkipSites* sites) {
        if (!sites)
            return;
        for (const SkipSite& site : *sites) {
            if (const Truth applies = site.gate.condition.evaluate(test.facts);
                applies != Truth::No)
                found.push_back({&site, applies});
        }
    };
    // What a generator adds wraps outside the function's own decorators.
    consider(sitesOfOperator(&test.function->opEntries, test));
    consider(sitesOfOperator(test.function->operators.get(), test));
    for (const Choice* choice : test.choices)
        consider(&choice->sites);
    consider(&test.function->sites);
    consider(&test.testClass->sites);
    std::ranges::stable_sort(found, {}, [](const auto& one) { return one.site->gate.stage; });
    return found;
}

Explanation explainOutcome(const GeneratedTest& test, Outcome outcome, std::string_view message)
{
    std::vector<ApplicableSite> fitting;
    std::vector<ApplicableSite> hidden;
    for (const ApplicableSite& candidate : applicableSites(test)) {
        const Gate& gate = candidate.site->gate;
        if (fits(gate, outcome, message))
            fitting.push_back(candidate);
        // A test that ran has shown that no skip applies to it.
        else if (outcome == Outcome::Skip
                 && (candidate.applies == Truth::Yes || gate.stage != Stage::Body))
            hidden.push_back(candidate);
    }
    if (fitting.empty())
        return {{}, whatWasSearched(test)};
    std::ranges::stable_sort(fitting, std::greater(),
                             [&](const auto& one) { return evidence(one, outcome); });

    Explanation explanation;
    explanation.causes.push_back({*fitting[0].site, confidenceOfFirst(fitting, test, outcome)});
    fitting.insert(fitting.end(), hidden.begin(), hidden.end());
    for (const auto& [site, applies] : fitting) {
        const auto isListed = [&, at = site->location](const Cause& cause) {
            return cause.site.location == at;
        };
        if (std::ranges::none_of(explanation.causes, isListed)) {
            explanation.causes.push_back(
                {*site, applies == Truth::Yes ? Confidence::Likely : Confidence::Possible});
        }
    }
    return explanation;
}

} // namespace crosshatch
