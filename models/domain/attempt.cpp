#include "models/domain/attempt.h"

#include <algorithm>
#include <tuple>

namespace crosshatch {
namespace {

/// Whether `later` is a rerun of the job `earlier`, and not another build or machine.
bool isRerunOf(const JobKey& later, const JobKey& earlier)
{
    const bool runnersDiffer =
        !later.runner.empty() && !earlier.runner.empty() && later.runner != earlier.runner;
    if (runnersDiffer || !mayBeSameSeries(later, earlier))
        return false;
    if (later.attempt != 0 && earlier.attempt != 0 && later.attempt != earlier.attempt)
        return later.attempt > earlier.attempt;
    // Two shards of one series have different names. Some sources put the workflow's in front.
    return earlier.id != 0 && later.id > earlier.id && !later.name.empty() && !earlier.name.empty()
           && (later.name.ends_with(earlier.name) || earlier.name.ends_with(later.name));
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
                      && fits(other, own.job.id != 0 && own.job.id == report.job.id);
           });
}

/// Whether a better report of the same job has all that the attempt adds to the verdict.
bool isDecidedByBetter(const Attempt& attempt, std::span<const Attempt> cell,
                       std::span<const ReportInfo> reports)
{
    const bool isStandingFailure = isRed(attempt.outcome) && !attempt.retried;
    return hasBetter(attempt, cell, reports, [&](const Attempt& better, bool isKnownSameJob) {
        // Without the job's id, a flaky result may as well be of another environment.
        return !isStandingFailure
               || (invitesRetry(better.outcome)
                   && (isKnownSameJob || !(better.retried || better.superseded)));
    });
}

/// Within a report, records that were not retried are parts of one result: the worst stands.
std::vector<const Attempt*> verdictPerReport(std::span<const Attempt> attempts,
                                             std::span<const ReportInfo> reports)
{
    std::vector<const Attempt*> verdicts;
    for (const Attempt& attempt : attempts) {
        if (!isDecidedByBetter(attempt, attempts, reports))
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

bool mayBeSameJob(const JobKey& one, const JobKey& other)
{
    return one.id != 0 && other.id != 0 ? one.id == other.id : mayBeSameSeries(one, other);
}

bool isOutranked(const Attempt& attempt, std::span<const Attempt> cell,
                 std::span<const ReportInfo> reports)
{
    // An error that the better kind lacks is how a log records a crash.
    return isDecidedByBetter(attempt, cell, reports)
           && hasBetter(attempt, cell, reports, [&](const Attempt& better, bool) {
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
        const auto reruns = [&](const Attempt* other) {
            return other->outcome != Outcome::Skip
                   && isRerunOf(reports[raw(other->report)].job, reports[raw(verdict->report)].job);
        };
        const bool stands = !verdict->superseded && std::ranges::none_of(verdicts, reruns);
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
