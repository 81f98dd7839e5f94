#pragma once

#include "models/triage/causes/suite_sources.h"

#include <filesystem>
#include <span>

namespace crosshatch {

class FileHistory;
class ReadLog;
class SiteCache;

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
    /// Find causes by reading alone, to compare them with the recorded ones.
    bool ignoresRecordings = false;
};

/// A checkout and further folders, with git's history and the cache of sites.
class Sources final : public SuiteSources {
public:
    /// Throws Error for a bad repository, revision or folder. It parses nothing yet.
    Sources(const SourceOptions& options, const std::string& runCommit);
    /// For the revision that a run tested, or without a run the working tree.
    Sources(const SourceOptions& options, const Matrix* run);
    ~Sources() override;

    /// "the working tree", or the revision as it was given.
    const std::string& revisionLabel() const { return m_revisionLabel; }
    /// Null if there is none.
    const SiteCache* cache() const { return m_cache.get(); }

    std::vector<Explanation> explainAll(const Matrix& matrix, std::span<const CellAddress> cells,
                                        const std::stop_token& stop = {}) override;
    std::vector<Origin> originsOf(std::span<const Location> sites,
                                  const std::stop_token& stop = {}) override;
    std::vector<Diagnostic> takeWarnings(std::vector<Diagnostic> others = {}) override;

    /// The issues and pull requests that a site's own text and comment name.
    std::vector<Link> linksOf(const Location& site) const;
    /// For each line from `first` to `last`, the last commit to touch it, as `git blame` tells.
    std::vector<Origin> blame(const SourceFile& file, std::uint32_t first, std::uint32_t last,
                              const std::stop_token& stop = {});
    /// What that commit did to the site's file, as a unified diff. Throws Error if it is unknown.
    std::string introducingDiff(const Origin& origin);

private:
    std::filesystem::path m_folder;
    std::string m_commit;
    std::string m_projectPage;
    std::string m_revisionLabel;
    std::unique_ptr<FileHistory> m_history;
    std::unique_ptr<SiteCache> m_cache;
    /// Of the index.
    std::shared_ptr<ReadLog> m_log;
    std::vector<Diagnostic> m_recalledWarnings;
    std::vector<Diagnostic> m_warningsTaken;
};

} // namespace crosshatch
