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

/// Gives sibling folders and reports that ran the same tests a column each, by changing the columns
/// of the shares. The run's earlier reports move too, so that a late sibling gives the same run as
/// one that came with the others. Returns how many of those moved.
std::size_t separateSiblings(RunRecords& run, std::span<ColumnShare* const> shares);

} // namespace crosshatch
