#include "models/domain/attempt.h"

#include <algorithm>
#include <map>

namespace crosshatch {
namespace {

/// Within a report, records that were not retried are parts of one result: the worst stands.
std::map<ReportId, const Attempt*> verdictPerReport(std::span<const Attempt> attempts)
{
    const auto weight = [](const Attempt& attempt) {
        return std::pair(!attempt.retried, severity(attempt.outcome));
    };
    std::map<ReportId, const Attempt*> verdicts;
    for (const Attempt& attempt : attempts) {
        const Attempt*& worst = verdicts[attempt.report];
        if (!worst || weight(attempt) > weight(*worst))
            worst = &attempt;
    }
    return verdicts;
}

} // namespace

Verdict verdictOf(std::span<const Attempt> attempts, std::span<const ReportInfo> reports)
{
    if (attempts.empty())
        return {};
    if (attempts.size() == 1)
        return {attempts[0].outcome, attempts.data()};

    const auto verdicts = verdictPerReport(attempts);
    const auto startOf = [&](ReportId report) { return reports[raw(report)].startedAt; };
    // A pass clears a failure only if it is known to have come later.
    const bool ordered = std::ranges::all_of(
        verdicts, [&](const auto& verdict) { return startOf(verdict.first) != 0; });
    // A process that skipped the test says nothing against one that ran it.
    const auto weight = [&](const auto& verdict) {
        const Outcome outcome = verdict.second->outcome;
        return std::tuple(outcome != Outcome::Skip, ordered ? startOf(verdict.first) : 0,
                          severity(outcome));
    };
    const Attempt* deciding = std::ranges::max_element(verdicts, {}, weight)->second;

    const auto failed = std::ranges::find_if(attempts, isRed, &Attempt::outcome);
    if (deciding->outcome == Outcome::Pass && failed != attempts.end())
        return {Outcome::Flaky, &*failed};
    return {deciding->outcome, deciding};
}

} // namespace crosshatch
