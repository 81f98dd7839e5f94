#pragma once

#include "importers/results/remote/download_cache.h"
#include "importers/results/remote/service.h"

namespace crosshatch::remote {

/// What the functions that pull from each service work with.
struct Pull {
    Service& service;
    DownloadCache& cache;
    /// "owner/repository".
    std::string project;
    /// Parts of the names of the jobs or artifacts that are wanted; all are if it is empty.
    std::vector<std::string> only;
    /// What is being fetched, and how many of how many like it are done.
    std::function<void(const std::string&, std::size_t, std::size_t)> announce;

    bool wants(std::string_view name) const;
};

struct PulledJob {
    std::string name;
    /// An item of the service's list of jobs.
    Json reply;
};

/// The results of one revision, as files that can be imported.
struct PulledRun {
    std::filesystem::path folder;
    std::string commit;
    /// By id. Only a job's name tells ROCm from CUDA, and only its conclusion tells of a crash.
    std::map<std::int64_t, PulledJob> jobs;
    /// Of results.
    std::size_t files = 0;
    std::vector<Diagnostic> warnings;

    /// A test job that failed is a result, even if it left no file.
    bool hasResults() const;
    /// Puts the list of jobs beside the files.
    void saveJobs() const;
    /// One warning for all the names, of which it shows a few.
    void warnOf(const std::vector<std::string>& names, const char* noun, const std::string& what);
};

struct Artifact {
    std::string name;
    std::string url;
    /// Differs whenever the contents do.
    std::string version;
};

/// False if the artifact is no longer there.
bool pullArtifact(const Pull& pull, const Artifact& artifact, PulledRun& run);

} // namespace crosshatch::remote
