#pragma once

#include "models/domain/run.h"

namespace crosshatch {

/// The results that one report is about to give to one column.
struct ColumnShare {
    const ReportInfo* report = nullptr;
    std::string column;
    /// A column that the user named is never split.
    bool isGuess = false;
    std::set<std::string> reasons;
    std::vector<Attempt> attempts;
};

/// Finds the sibling folders and files that ran the same tests, and gives each share the words of
/// its path that tell them apart: one label for each level, outermost first, and often none.
std::vector<std::vector<std::string>> siblingLabels(std::span<ColumnShare* const> shares,
                                                    std::string_view column);

/// Gives sibling folders and reports that ran the same tests a column each, by changing the columns
/// of the shares. The run's earlier reports move too, so that a late sibling gives the same run as
/// one that came with the others. Returns how many of those moved.
std::size_t separateSiblings(RunRecords& run, std::span<ColumnShare* const> shares);

} // namespace crosshatch
