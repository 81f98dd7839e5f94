#pragma once

#include "app/workspace/import_runs.h"
#include "app/workspace/sources.h"

namespace crosshatch {

/// What a window is asked to show.
struct OpenRequest {
    /// Empty for the default one.
    std::filesystem::path store;
    /// None, the head, or base and head.
    std::vector<ImportRequest> imports;
    /// The stored runs to show if nothing is imported. No head means the newest run.
    std::string base;
    std::string head;
    SourceOptions sources;
};

struct OpenedResults {
    /// Asks for the same again, with nothing left to import or to choose.
    OpenRequest request;
    std::vector<RunInfo> runs;
    /// Null if the store has no runs.
    MatrixPtr matrix;
    /// Null without a repository, or if it lacks the run's commit.
    std::shared_ptr<Sources> sources;
    std::vector<Diagnostic> warnings;
};

/// Bad input throws Error before the store is changed.
OpenedResults openResults(OpenRequest request, const ImportProgress& progress,
                          const std::stop_token& stop);

/// What is still of use when a request has failed: the list of stored runs, and its repository if
/// that was not at fault. It shows no run, which could be taken for the one that was asked for.
OpenedResults salvage(const std::filesystem::path& store, const SourceOptions& sources);

} // namespace crosshatch
