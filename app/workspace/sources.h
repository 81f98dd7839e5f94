#pragma once

#include "models/domain/error.h"
#include "models/domain/source_tree.h"
#include "models/triage/causes.h"
#include "models/triage/matrix.h"

#include <filesystem>

namespace crosshatch {

class OriginFinder;
class TestIndex;

struct SourceOptions {
    std::filesystem::path repository;
    /// If empty: the run's commit, else the working tree.
    std::string revision;
    /// More Python to search, which has no history and is never patched.
    std::vector<std::filesystem::path> folders;
};

/// The code behind a run, and its history. For one thread at a time.
class Sources {
public:
    /// Throws Error for a bad repository, revision or folder. It parses nothing yet.
    Sources(const SourceOptions& options, const std::string& runCommit);
    ~Sources();

    /// "the working tree", or the revision as it was given.
    const std::string& revisionLabel() const { return m_revisionLabel; }
    /// The repository's first.
    const std::vector<std::shared_ptr<const SourceTree>>& trees() const { return m_trees; }
    TestIndex& index() { return *m_index; }

    /// The sites behind a skipped, xfailed or xpassed cell, as yet without their origins.
    Explanation explain(const Matrix& matrix, CellAddress at, const std::stop_token& stop = {});
    void addOrigins(Explanation& explanation, const std::stop_token& stop = {});

    /// Files that could not be read in full, since the last call.
    std::vector<Diagnostic> takeWarnings();

private:
    std::string m_revisionLabel;
    std::vector<std::shared_ptr<const SourceTree>> m_trees;
    std::unique_ptr<TestIndex> m_index;
    std::unique_ptr<OriginFinder> m_origins;
    std::size_t m_warningsTaken = 0;
};

} // namespace crosshatch
