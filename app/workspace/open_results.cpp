#include "app/workspace/open_results.h"

#include "app/workspace/locations.h"
#include "app/workspace/stored_runs.h"

#include <utility>

namespace crosshatch {

OpenedResults openResults(OpenRequest request, const ImportProgress& progress,
                          const std::stop_token& stop)
{
    OpenedResults opened;
    const bool hasRepository = !request.sources.repository.empty();
    if (hasRepository)
        opened.sources = std::make_shared<Sources>(request.sources, "");
    request.store = storePath(request.store);

    const bool imports = !request.imports.empty();
    if (imports) {
        const auto summaries =
            importRuns(request.store, std::exchange(request.imports, {}), progress, stop);
        request.base = summaries.size() > 1 ? summaries.front().run : "";
        request.head = summaries.back().run;
        for (const ImportSummary& summary : summaries)
            opened.warnings.insert(opened.warnings.end(), summary.warnings.begin(),
                                   summary.warnings.end());
    }
    opened.runs = listRuns(request.store);
    if (request.head.empty() && !opened.runs.empty())
        request.head = opened.runs.back().name;
    // An import that has been committed is shown, so that "cancelled" always means "not stored".
    if (!request.head.empty())
        opened.matrix = loadMatrix(request.store, request.base, request.head,
                                   imports ? std::stop_token() : stop);

    if (hasRepository && opened.matrix && !opened.matrix->head().info.commit.empty()) {
        try {
            opened.sources =
                std::make_shared<Sources>(request.sources, opened.matrix->head().info.commit);
        } catch (const Error& error) {
            opened.sources = nullptr;
            opened.warnings.push_back({"", error.what()});
        }
    }
    opened.request = std::move(request);
    return opened;
}

OpenedResults salvage(const std::filesystem::path& store, const SourceOptions& sources)
{
    OpenedResults opened{{store}};
    try {
        opened.runs = listRuns(storePath(store));
        if (!sources.repository.empty())
            opened.sources = std::make_shared<Sources>(sources, "");
        opened.request.sources = sources;
    } catch (const Error&) {
        // The request's own failure is being shown, and the next request would meet this one.
    }
    return opened;
}

} // namespace crosshatch
