#pragma once

#include "models/domain/origin.h"
#include "models/domain/source_file.h"
#include "models/triage/matrix.h"

#include <span>

namespace crosshatch {

class Selection;

/// In the order in which a reviewer should look at them.
enum class FindingKind : std::uint8_t {
    Regression,
    NewFailure,
    RemovedEntry,
    LostGuard,
    DroppedDevice,
    NeverRuns,
    DeviceMismatch,
    FailsDifferently,
    StaleXFail,
    BrokenAtBase,
};

inline constexpr std::array<std::string_view, 10> findingNames{
    "regression", "new-failure",     "removed-entry",     "lost-guard",  "dropped-device",
    "never-runs", "device-mismatch", "fails-differently", "stale-xfail", "broken-at-base"};

constexpr std::string_view nameOf(FindingKind kind)
{
    return findingNames[static_cast<std::size_t>(kind)];
}

/// A place in the sources that bears a finding out.
struct FindingSource {
    /// What it is, such as "old guard". A string literal.
    std::string_view role;
    Location location;
    /// In the base's sources, not the head's.
    bool atBase = false;
};

/// One thing that a change did, with all the cells that it touched.
struct Finding {
    FindingKind kind = FindingKind::LostGuard;
    /// In the matrix's order.
    std::vector<CellAddress> cells;
    /// What happened to them.
    std::string detail;
    std::vector<FindingSource> findingSources;
    /// The commit of the change that caused it. NoHistory if that is not known.
    Origin origin;
    /// False where results suggest it, and no source was there to bear it out.
    bool certain = true;
    /// The same for findings of one kind that have one cause.
    std::string cause;
    /// Which tests, and `detail`. Set by mergeFindings().
    std::string message;
    /// The commit is known to have edited what the finding is about, but not to what effect.
    bool originIsLikely = false;

    bool knowsOrigin() const { return origin.certainty != Origin::Certainty::NoHistory; }
    /// Only where it is exact.
    std::string commit() const;
};

/// Adds those that are not there yet.
void addFindingSources(std::vector<FindingSource>& findingSources,
                       const std::vector<FindingSource>& more);

/// "test_add on cpu, xpu", "5 tests of TestOps on cpu" or "9 tests in 2 classes on cpu".
std::string describeCells(const Matrix& matrix, std::span<const CellAddress> cells);

/// Makes one finding of those with the same kind, cause and commit, keeps the cells that a
/// selection keeps, and sorts them by kind and size.
std::vector<Finding> mergeFindings(const Matrix& matrix, std::vector<Finding> pieces,
                                   const Selection* selection);

} // namespace crosshatch
