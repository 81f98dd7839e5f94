#pragma once

#include "models/review/change_history.h"
#include "models/review/finding.h"
#include "models/triage/causes/suite_sources.h"

namespace crosshatch {

/// A reported test, with the place by which it is followed through history.
struct PlacedTest {
    GeneratedTest test;
    TestPlace place;
};

/// What a review has to go on.
struct ReviewContext {
    const Matrix& matrix;
    std::stop_token stop;
    /// Both are the head's, and null without a repository.
    SuiteSources* head = nullptr;
    Revision* newest = nullptr;
    /// Both null unless the repository has the base's commit too.
    SuiteSources* base = nullptr;
    ChangeHistory* history = nullptr;

    /// The cell's test in the head's sources; under its old name if it has no result now.
    std::optional<PlacedTest> atHead(CellAddress at) const;
    std::optional<PlacedTest> atBase(CellAddress at) const;
    /// The head's place, and the base's if the row had another.
    std::vector<TestPlace> placesOf(const TestPlace& now, CellAddress at) const;
    /// Names the one commit that edited the test, as the likely cause.
    void suspectSoleEdit(Finding& finding, const std::vector<TestPlace>& places) const;
};

// Each gives pieces for mergeFindings().

std::vector<Finding> lostGuardFindings(const ReviewContext& context);
std::vector<Finding> droppedDeviceFindings(const ReviewContext& context);
std::vector<Finding> neverRunsFindings(const ReviewContext& context);
std::vector<Finding> deviceMismatchFindings(const ReviewContext& context);
std::vector<Finding> staleXFailFindings(const ReviewContext& context);
/// Both broken-at-base and fails-differently.
std::vector<Finding> oldFailureFindings(const ReviewContext& context);

/// The red cells that an entry of the base may have silenced. It needs the base, and may run beside
/// those above.
std::vector<CellAddress> cellsThatMayHaveLostEntries(const ReviewContext& context,
                                                     const std::set<std::string>& changedFiles);

// These two are given the red cells that those above leave unexplained.

/// Needs the history.
std::vector<Finding> removedEntryFindings(const ReviewContext& context,
                                          const std::vector<CellAddress>& cells);
/// Both regression and new-failure.
std::vector<Finding> newFailureFindings(const ReviewContext& context,
                                        const std::vector<CellAddress>& cells);

} // namespace crosshatch
