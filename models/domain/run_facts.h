#pragma once

#include "models/domain/error.h"
#include "models/domain/test_lists.h"

#include <set>

namespace crosshatch {

struct ColumnFacts {
    /// Why reports went there, as in `folder "cuda"`.
    std::set<std::string> reasons;
    /// What its sources cannot tell, as sentences for the user.
    std::set<std::string> caveats;
    /// The column that it was split from, because sibling reports ran the same tests; else empty.
    std::string parent;

    bool operator==(const ColumnFacts&) const = default;
};

/// What a run knows beside its results.
struct RunFacts {
    std::map<std::string, ColumnFacts> columns;
    /// Of all its imports.
    std::vector<Diagnostic> warnings;
    /// Sorted by name, then id.
    std::vector<CiJob> jobs;
    TestLists lists;
    /// The backend that others are measured against, if crosshatch.toml names one.
    std::string referenceBackend;
    /// The user's corrections of guessed columns, which later imports follow.
    std::map<std::string, std::string> renamedColumns;

    /// The user's correction of a guessed column, else that column.
    std::string corrected(const std::string& column) const
    {
        const auto found = renamedColumns.find(column);
        return found == renamedColumns.end() ? column : found->second;
    }
    bool operator==(const RunFacts&) const = default;
};

} // namespace crosshatch
