#pragma once

#include "app/usecases/results/load_matrix.h"
#include "app/usecases/runs/import_runs.h"
#include "app/usecases/sources/sources.h"
#include "models/triage/gap/gap_memo.h"
#include "models/triage/operators/name_facets.h"
#include "models/trial/evidence.h"

#include <map>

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
    /// When this was last shown, if nobody asked for it now. It then gives way to a newer run, and
    /// runs that are gone are no error.
    std::optional<std::int64_t> rememberedAt;
    /// Nobody named the sources now, so it is only a warning if they cannot be opened.
    bool sourcesAreRemembered = false;
    /// By project. With remembered sources, those of the head's project are used if it has any.
    std::optional<std::map<std::string, SourceOptions>> sourcesOfProjects;
    /// The folder of a finished trial that comes with these results; empty if none does.
    std::filesystem::path trial;

    /// Asks for other runs. A revision that was given for one head is not kept for another.
    void show(std::string otherBase, std::string otherHead);
    /// Stops asking for runs that were deleted.
    void forget(const std::vector<std::string>& deleted);
};

struct OpenedResults {
    /// Asks for the same again, with nothing left to import or to choose, and with absolute paths.
    OpenRequest request;
    std::vector<RunInfo> runs;
    /// All null if the store has no runs.
    MatrixPtr matrix;
    std::shared_ptr<const NameFacets> facets;
    std::shared_ptr<GapMemo> gaps;
    /// Null without a repository, or if it lacks the run's commit. For one thread at a time.
    std::shared_ptr<Sources> sources;
    std::vector<Diagnostic> warnings;
    /// The user chose the sources for these results, and they were not only remembered.
    bool sourcesWereNamed = false;
    SiteEvidence evidence;

    /// The head's. Empty if no run is shown.
    std::string project() const { return matrix ? matrix->head().info.project : ""; }
    /// The same sources for another thread, read afresh.
    std::shared_ptr<Sources> freshSources() const;
    /// With no repository unless it could be opened.
    ChangeSources changeSources() const { return {sources ? request.sources : SourceOptions()}; }
};

/// Bad input throws Error before the store is changed.
OpenedResults openResults(OpenRequest request, const ImportProgress& progress,
                          const std::stop_token& stop);

/// What is still of use when a request has failed: the list of stored runs, and its repository if
/// that was not at fault. It shows no run, which could be taken for the one that was asked for.
OpenedResults salvage(const std::filesystem::path& store, const SourceOptions& sources);

} // namespace crosshatch
