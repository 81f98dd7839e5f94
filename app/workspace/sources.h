#pragma once

#include "models/domain/error.h"
#include "models/domain/source_tree.h"
#include "models/triage/causes/causes.h"
#include "models/triage/matrix.h"

#include <filesystem>
#include <span>

namespace crosshatch {

class FileHistory;
class ReadLog;
class SiteCache;
class TestIndex;

struct SourceOptions {
    std::filesystem::path repository;
    /// If empty: the run's commit, else the working tree.
    std::string revision;
    /// More Python to search, which has no history and is never patched.
    std::vector<std::filesystem::path> folders;
    /// For work that needs no history: the working tree may then be any folder.
    bool mayLackGit = false;
    /// Neither read nor write the sites and origins that earlier runs of the program found.
    bool ignoresCache = false;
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
    SourceTrees treesForAnotherThread() const;
    /// Null if there is none.
    const SiteCache* cache() const { return m_cache.get(); }
    TestIndex& index() { return *m_index; }

    /// The sites behind a cell, as yet without their origins. One that passed or failed has none
    /// unless a site hides what happened, and nothing unresolved either.
    Explanation explain(const Matrix& matrix, CellAddress at, const std::stop_token& stop = {});
    /// One for each cell. If the same was asked before of the same sources, nothing is parsed.
    std::vector<Explanation> explainAll(const Matrix& matrix, std::span<const CellAddress> cells,
                                        const std::stop_token& stop = {});
    void addOrigins(Explanation& explanation, const std::stop_token& stop = {});
    /// One for each site. Sites of one file share most of the work.
    std::vector<Origin> originsOf(std::span<const Location> sites,
                                  const std::stop_token& stop = {});
    /// The issues and pull requests that a site's own text and comment name.
    std::vector<Link> linksOf(const Location& site) const;
    /// For each line from `first` to `last`, the last commit to touch it, as `git blame` tells.
    std::vector<Origin> blame(const SourceFile& file, std::uint32_t first, std::uint32_t last,
                              const std::stop_token& stop = {});
    /// What that commit did to the site's file, as a unified diff. Throws Error if it is unknown.
    std::string introducingDiff(const Origin& origin);

    /// Files that could not be read in full, since the last call, after those of `others` that
    /// differ.
    std::vector<Diagnostic> takeWarnings(std::vector<Diagnostic> others = {});

private:
    std::filesystem::path m_folder;
    std::string m_commit;
    std::string m_projectPage;
    std::string m_revisionLabel;
    std::vector<std::shared_ptr<const SourceTree>> m_trees;
    std::unique_ptr<TestIndex> m_index;
    std::unique_ptr<FileHistory> m_history;
    std::unique_ptr<SiteCache> m_cache;
    /// Of the index.
    std::shared_ptr<ReadLog> m_log;
    std::vector<Diagnostic> m_recalledWarnings;
    std::vector<Diagnostic> m_warningsTaken;
};

} // namespace crosshatch
