#pragma once

#include "models/domain/report.h"

#include <span>

namespace crosshatch {

/// One try of one test in one column of a run.
struct Attempt {
    TestId test{};
    NameFormId nameForm{};
    MessageId message{};
    ReportId report{};
    DetailId detail{};
    std::uint32_t milliseconds = 0;
    Outcome outcome = Outcome::Absent;
    /// Its own report holds a later try.
    bool retried = false;
    /// Another report does. See markRetriesInOtherReports().
    bool superseded = false;

    bool operator==(const Attempt&) const = default;
};

struct Verdict {
    Outcome outcome = Outcome::Absent;
    /// The attempt whose message explains the outcome.
    const Attempt* shown = nullptr;
};

/// Runners try a test again after a failure, and a strict expected failure that passes is one.
constexpr bool invitesRetry(Outcome outcome)
{
    return isRed(outcome) || outcome == Outcome::XPass;
}

/// False if the two are known to be different jobs.
bool mayBeSameJob(const JobKey& one, const JobKey& other);

/// Whether a better kind of report tells of the same try among the attempts of the cell. A failure
/// that the better kind lacks is never outranked: the process that had it may have left no report.
bool isOutranked(const Attempt& attempt, std::span<const Attempt> cell,
                 std::span<const ReportInfo> reports);

/// Merges the attempts of one cell: the worst that was not tried again. The order of the reports
/// does not matter.
Verdict verdictOf(std::span<const Attempt> attempts, std::span<const ReportInfo> reports);

/// Calls `visit` with each test's attempts. They must be sorted by test.
template <typename Item, typename Visit>
void forEachCell(std::span<Item> attempts, Visit visit)
{
    for (std::size_t begin = 0, end = 0; begin < attempts.size(); begin = end) {
        while (end < attempts.size() && attempts[end].test == attempts[begin].test)
            ++end;
        visit(attempts.subspan(begin, end - begin));
    }
}

} // namespace crosshatch
