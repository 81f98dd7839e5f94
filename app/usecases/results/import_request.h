#pragma once

#include "models/domain/error.h"

#include <filesystem>
#include <map>
#include <set>
#include <vector>

namespace crosshatch {

struct ImportRequest {
    std::vector<std::filesystem::path> paths;
    /// The run to add to. If empty, the paths make a run of their own, named after the first.
    std::string run;
    /// The column of all results; guessed if empty.
    std::string device;
    std::string commit;
    /// A crosshatch.toml to use in place of any that is found.
    std::filesystem::path configuration;
    /// Lists of jobs or of tests alone are refused, even for a named run.
    bool needsResults = false;
    /// The project's name. If empty, it is found from one of the next two, or from what is around.
    std::string project;
    /// A checkout of the project.
    std::filesystem::path repository;
    /// "owner/name" of the repository that a service gave the results for.
    std::string hostedAs;
};

struct ImportSummary {
    std::string run;
    std::size_t addedReports = 0;
    /// Reports that the run already had.
    std::size_t repeatedReports = 0;
    /// Files in folders that are no reports.
    std::size_t otherFiles = 0;
    /// By column: why the reports went there.
    std::map<std::string, std::set<std::string>> columns;
    std::vector<Diagnostic> warnings;
    /// By column: what its sources cannot tell.
    std::map<std::string, std::set<std::string>> caveats;
    /// The crosshatch.toml files that applied.
    std::vector<std::string> configurations;
    /// Earlier reports that a job's name has now placed in another column.
    std::size_t movedReports = 0;
    /// CI jobs, lists of disabled, slow or unstable tests, and an export's notes that were read.
    std::size_t jobs = 0;
    std::size_t lists = 0;
    std::size_t notes = 0;
    std::string project;
    /// Why the run is in it, as words that follow "since".
    std::string projectReason;
    /// Earlier runs that turned out to be of that project, and have joined it.
    std::vector<std::string> joinedRuns;

    std::string text() const;
    std::string projectText() const;
};

} // namespace crosshatch
