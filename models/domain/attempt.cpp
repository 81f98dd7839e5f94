#include "models/domain/attempt.h"

#include <algorithm>
#include <tuple>

namespace crosshatch {
namespace {

bool mayBeSameJob(const JobKey& one, const JobKey& other)
{
    return one.id != 0 && other.id != 0 ? one.id == other.id : mayBeSameSeries(one, other);
}

/// Whether `later` is known to be another try at what `earlier` tried.
bool isLaterTry(const Attempt& later, const Attempt& earlier, std::span<const ReportInfo> reports)
{
    const ReportInfo& now = reports[raw(later.report)];
    const ReportInfo& then = reports[raw(earlier.report)];
    if (!mayBeSameSeries(now.job, then.job))
        return false;
    if (now.job.attempt != 0 && then.job.attempt != 0 && now.job.attempt != then.job.attempt)
        return now.job.attempt > then.job.attempt;
    // Without their names, two jobs may as well be two builds on one kind of machine.
    if (!mayBeSameJob(now.job, then.job))
        return !now.job.series.empty() && !then.job.series.empty() && now.job.id > then.job.id;
    if (now.startedAt != 0 && then.startedAt != 0)
        return now.startedAt > then.startedAt;
    // The HUD's rows have no times, but a job stops retrying once a test has passed.
    return now.evidence == Evidence::TestRows && now.job.id != 0 && now.job.id == then.job.id
           && later.outcome == Outcome::Pass && isRed(earlier.outcome);
}

/// Whether the cell has an attempt from a better report of the same job that `fits`.
template <typename Fits>
bool hasBetter(const Attempt& attempt, std::span<const Attempt> cell,
               std::span<const ReportInfo> reports, Fits fits)
{
    const ReportInfo& own = reports[raw(attempt.report)];
    return own.evidence != Evidence::Junit && std::ranges::any_of(cell, [&](const Attempt& other) {
               const ReportInfo& report = reports[raw(other.report)];
               return report.evidence < own.evidence && mayBeSameJob(report.job, own.job)
                      && fits(other);
           });
}

/// Within a report, records that were not retried are parts of one result: the worst stands.
std::vector<const Attempt*> verdictPerReport(std::span<const Attempt> attempts,
                                             std::span<const ReportInfo> reports)
{
    std::vector<const Attempt*> verdicts;
    for (const Attempt& attempt : attempts) {
        if (!hasBetter(attempt, attempts, reports, [](const Attempt&) { return true; }))
            verdicts.push_back(&attempt);
    }
    std::ranges::sort(verdicts, {}, [](const Attempt* attempt) {
        return std::tuple(attempt->report, attempt->retried, -severity(attempt->outcome), attempt);
    });
    const auto repeats = std::ranges::unique(verdicts, {}, &Attempt::report);
    verdicts.erase(repeats.begin(), repeats.end());
    return verdicts;
}

} // namespace

bool isOutranked(const Attempt& attempt, std::span<const Attempt> cell,
                 std::span<const ReportInfo> reports)
{
    return hasBetter(attempt, cell, reports, [&](const Attempt& better) {
        return attempt.outcome != Outcome::Error || better.outcome == Outcome::Error;
    });
}

Verdict verdictOf(std::span<const Attempt> attempts, std::span<const ReportInfo> reports)
{
    if (attempts.empty())
        return {};
    if (attempts.size() == 1)
        return {attempts[0].outcome, attempts.data()};

    const auto verdicts = verdictPerReport(attempts, reports);
    // A process that skipped the test says nothing against one that ran it.
    const auto weight = [&](const Attempt* verdict) {
        const bool stands = std::ranges::none_of(verdicts, [&](const Attempt* other) {
            return other->outcome != Outcome::Skip && isLaterTry(*other, *verdict, reports);
        });
        return std::tuple(verdict->outcome != Outcome::Skip, stands, severity(verdict->outcome),
                          reports[raw(verdict->report)].startedAt);
    };
    const Attempt* deciding = verdicts.front();
    auto heaviest = weight(deciding);
    for (const Attempt* verdict : std::span(verdicts).subspan(1)) {
        if (const auto own = weight(verdict); own > heaviest) {
            heaviest = own;
            deciding = verdict;
        }
    }

    const auto failed = std::ranges::find_if(attempts, [&](const Attempt& attempt) {
        return isRed(attempt.outcome) && !isOutranked(attempt, attempts, reports);
    });
    if (deciding->outcome == Outcome::Pass && failed != attempts.end())
        return {Outcome::Flaky, &*failed};
    return {deciding->outcome, deciding};
}

} // namespace crosshatch
