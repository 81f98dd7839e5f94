#pragma once

#include "models/domain/report.h"

#include <span>

namespace crosshatch {

/// One try of one test in one column of a run.
struct Attempt {
    TestId test{};
    SpellingId spelling{};
    MessageId message{};
    ReportId report{};
    DetailId detail{};
    std::uint32_t milliseconds = 0;
    Outcome outcome = Outcome::Absent;
    bool retried = false;

    bool operator==(const Attempt&) const = default;
};

struct Verdict {
    Outcome outcome = Outcome::Absent;
    /// The attempt whose message explains the outcome.
    const Attempt* shown = nullptr;
};

/// Whether a better kind of report tells of the same job among the attempts of the cell. An error
/// that the better kind lacks is never outranked: it is how a log records a crash.
bool isOutranked(const Attempt& attempt, std::span<const Attempt> cell,
                 std::span<const ReportInfo> reports);

/// Merges the attempts of one cell: the last try of each job, and of several jobs the worst. The
/// order of the reports does not matter.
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
