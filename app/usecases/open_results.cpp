#include "app/usecases/open_results.h"

#include "app/usecases/projects/list_projects.h"
#include "app/usecases/results/stored_evidence.h"
#include "app/usecases/results/stored_runs.h"
#include "models/domain/paths.h"
#include "models/files/locations.h"

#include <algorithm>
#include <utility>

namespace crosshatch {
namespace {

SourceOptions withAbsolutePaths(SourceOptions sources)
{
    if (!sources.repository.empty())
        sources.repository = plainAbsolute(sources.repository);
    std::ranges::transform(sources.folders, sources.folders.begin(), plainAbsolute);
    return sources;
}

void importFor(OpenRequest& request, OpenedResults& opened, const ImportProgress& progress,
               const std::stop_token& stop)
{
    // A repository that is only remembered may be that of another project.
    for (ImportRequest& one : request.imports) {
        if (!request.sourcesAreRemembered)
            one.repository = request.sources.repository;
    }
    const auto summaries =
        importRuns(request.store, std::exchange(request.imports, {}), progress, stop);
    request.base = summaries.size() > 1 ? summaries.front().run : "";
    request.head = summaries.back().run;
    for (const ImportSummary& summary : summaries)
        opened.warnings.insert(opened.warnings.end(), summary.warnings.begin(),
                               summary.warnings.end());
}

void forgetWhatIsOutdated(OpenRequest& request, const std::vector<RunInfo>& runs)
{
    const auto isStored = [&](const std::string& name) {
        return std::ranges::count(runs, name, &RunInfo::name) > 0;
    };
    if (!isStored(request.head) || runs.back().importedAt > *request.rememberedAt)
        request.show("", "");
    if (request.head.empty() || !isStored(request.base))
        request.base.clear();
}

/// Those that the user last named for it, else a checkout that it was imported with.
void takeSourcesOfProject(OpenRequest& request, const std::string& project)
{
    SourceOptions own;
    if (const auto known = request.sourcesOfProjects->find(project);
        known != request.sourcesOfProjects->end()) {
        own = known->second;
    } else {
        const auto projects = listProjects(request.store);
        const auto stored = std::ranges::find(projects, project, &ProjectSummary::name);
        if (stored == projects.end() || stored->checkouts.empty()
            || std::ranges::count(stored->checkouts, request.sources.repository.string()) > 0)
            return;
        own.repository = stored->checkouts.back();
    }
    request.sources.repository = own.repository;
    request.sources.folders = own.folders;
}

bool hasSoundSources(const OpenRequest& request, std::vector<Diagnostic>& warnings)
{
    if (request.sources.repository.empty())
        return false;
    try {
        const Sources checked(request.sources, "");
    } catch (const Error& error) {
        if (!request.sourcesAreRemembered)
            throw;
        warnings.push_back({"", error.what()});
        return false;
    }
    return true;
}

/// What a source of results cannot tell is said each time, since the matrix does not show it.
void addCaveats(OpenedResults& opened)
{
    for (const auto& [column, facts] : opened.matrix->head().facts.columns) {
        for (const std::string& caveat : facts.caveats)
            opened.warnings.push_back({column, caveat});
    }
}

} // namespace

void OpenRequest::show(std::string otherBase, std::string otherHead)
{
    if (otherHead != head && !head.empty())
        sources.revision.clear();
    base = std::move(otherBase);
    head = std::move(otherHead);
}

void OpenRequest::forget(const std::vector<std::string>& deleted)
{
    if (std::ranges::count(deleted, head) > 0)
        show("", "");
    else if (std::ranges::count(deleted, base) > 0)
        base.clear();
}

std::shared_ptr<Sources> OpenedResults::freshSources() const
{
    return std::make_shared<Sources>(request.sources, matrix.get());
}

OpenedResults openResults(OpenRequest request, const ImportProgress& progress,
                          const std::stop_token& stop)
{
    OpenedResults opened;
    bool hasRepository = !request.sourcesAreRemembered && hasSoundSources(request, opened.warnings);
    request.sources = withAbsolutePaths(std::move(request.sources));
    request.store = plainAbsolute(storePath(request.store));

    const bool imports = !request.imports.empty();
    if (imports)
        importFor(request, opened, progress, stop);
    opened.runs = listRuns(request.store);
    if (request.rememberedAt)
        forgetWhatIsOutdated(request, opened.runs);
    if (request.head.empty() && !opened.runs.empty())
        request.head = opened.runs.back().name;
    if (request.sourcesAreRemembered) {
        const auto head = std::ranges::find(opened.runs, request.head, &RunInfo::name);
        if (head != opened.runs.end() && request.sourcesOfProjects)
            takeSourcesOfProject(request, head->project);
        hasRepository = hasSoundSources(request, opened.warnings);
    }
    if (!request.head.empty()) {
        // An import that has been committed is shown, so that "cancelled" always means "not
        // stored".
        const auto loadStop = imports ? std::stop_token() : stop;
        LoadedMatrix loaded =
            loadComparison(request.store, request.base, request.head,
                           {hasRepository ? request.sources : SourceOptions()}, loadStop);
        std::ranges::move(loaded.warnings, std::back_inserter(opened.warnings));
        opened.matrix = std::move(loaded.matrix);
        opened.facets = std::make_shared<NameFacets>(*opened.matrix, loadStop);
        opened.gaps = std::make_shared<GapMemo>(opened.matrix, opened.facets);
        opened.evidence = loadSiteEvidence(request.store, opened.warnings);
        addCaveats(opened);
    }

    request.rememberedAt.reset();
    opened.sourcesWereNamed = !std::exchange(request.sourcesAreRemembered, false);
    request.sourcesOfProjects.reset();
    opened.request = std::move(request);
    try {
        opened.sources = hasRepository ? opened.freshSources() : nullptr;
    } catch (const Error& error) {
        opened.warnings.push_back({"", error.what()});
    }
    return opened;
}

OpenedResults salvage(const std::filesystem::path& store, const SourceOptions& sources)
{
    OpenedResults opened{{store}};
    try {
        opened.request.store = plainAbsolute(storePath(store));
        opened.runs = listRuns(opened.request.store);
        if (!sources.repository.empty())
            opened.sources = std::make_shared<Sources>(sources, "");
        opened.request.sources = withAbsolutePaths(sources);
    } catch (const Error&) {
        // The request's own failure is being shown, and the next request would meet this one.
    }
    return opened;
}

} // namespace crosshatch
