#pragma once

#include "app/usecases/runs/import_runs.h"
#include "importers/results/remote/retries.h"

namespace crosshatch {

struct PullOptions {
    /// The name of one of remote::pullServices().
    std::string service = "github";
    /// A link, or what else the service takes: a run's id, a commit, a pull request's number.
    std::string target;
    /// "owner/repository", unless the target is a link. The service may have a default.
    std::string project;
    /// The service's base URL; serviceUrl() if empty.
    std::string url;
    /// Keeps the jobs or artifacts whose names hold any of these, in any letter case.
    std::vector<std::string> only;
    /// Made from the target if empty.
    std::string run;
    std::string baseRun;
    /// The column of all results; guessed if empty.
    std::string device;
    bool withoutBase = false;
    /// Downloads again what is in the cache.
    bool refresh = false;
    /// Crosshatch's own if empty.
    std::filesystem::path cache;
    remote::RetryPolicy retries;
};

struct PullProgress {
    /// One line, such as "Fetching test-reports.zip (1.5 MB)".
    std::string activity;
    /// Of the present stage. The total is zero while it is not known.
    std::uintmax_t done = 0;
    std::uintmax_t total = 0;
};

struct PullSummary {
    ImportSummary head;
    /// The merge base, if it is known and has results.
    std::optional<ImportSummary> base;
    std::size_t downloadedFiles = 0;
    std::size_t cachedFiles = 0;
    /// Of fetching and of both imports, whose own lists are empty.
    std::vector<Diagnostic> warnings;
};

/// Called from any thread, but from one at a time.
using PullListener = std::function<void(const PullProgress&)>;

/// Fetches results and imports them, all or nothing. Whole downloads stay in the cache even if it
/// fails. Tokens come from the environment.
PullSummary pullRuns(const std::filesystem::path& storeFile, const PullOptions& options,
                     const PullListener& listener = {}, const std::stop_token& stop = {});

} // namespace crosshatch
