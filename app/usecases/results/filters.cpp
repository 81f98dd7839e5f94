#include "app/usecases/results/filters.h"

#include "app/usecases/results/notes.h"
#include "app/usecases/results/saved_queries.h"
#include "models/domain/clock.h"

#include <algorithm>

namespace crosshatch {

CauseTable findCauses(Sources& sources, const Matrix& matrix, const StepProgress& progress,
                      const std::stop_token& stop)
{
    // In batches, since an explanation is far larger than what the table keeps of it.
    constexpr std::size_t batchSize = 20'000;
    const auto cells =
        matrix.resultsWhere([&](CellAddress at) { return hasCause(matrix.after(at).outcome); });
    CauseTable table;
    std::map<SiteKey, std::uint32_t> siteNumbers;
    for (std::size_t done = 0; done < cells.size();) {
        const auto batch = std::span(cells).subspan(done, std::min(batchSize, cells.size() - done));
        for (const Explanation& explanation : sources.explainAll(matrix, batch, stop)) {
            const CellAddress at = cells[done++];
            if (explanation.causes.empty())
                continue;
            const SkipSite& site = explanation.causes.front().site;
            const auto [number, isNew] =
                siteNumbers.try_emplace(SiteKey(site.location), table.sites.size());
            if (isNew)
                table.sites.push_back({std::string(site.kind.name), site.location});
            table.cells.emplace_back(at, number->second);
        }
        if (progress)
            progress(done, cells.size());
    }
    return table;
}

void addOrigins(Sources& sources, CauseTable& table, const StepProgress& progress,
                const std::stop_token& stop)
{
    std::map<std::string_view, std::vector<ResponsibleSite*>> byFile;
    for (ResponsibleSite& site : table.sites)
        byFile[site.location.file->path].push_back(&site);
    std::size_t done = 0;
    for (const auto& [path, sites] : byFile) {
        std::vector<Location> places(sites.size());
        std::ranges::transform(sites, places.begin(), &ResponsibleSite::location);
        auto origins = sources.originsOf(places, stop);
        for (std::size_t at = 0; at < sites.size(); ++at)
            sites[at]->origin = std::move(origins[at]);
        if (progress)
            progress(done += sites.size(), table.sites.size());
    }
    table.hasOrigins = true;
}

Filter prepareFilter(std::string_view query, const std::filesystem::path& storeFile,
                     const Matrix& matrix, const SourceOptions& sources)
{
    Filter filter{{}, parseQuery(query)};
    if (needsOf(filter.query).savedQueries)
        filter.query = withSavedQueries(std::move(filter.query), loadSavedQueries());
    const QueryNeeds needs = needsOf(filter.query);
    filter.facts.now = secondsNow();
    if (needs.notes)
        filter.facts.notes = std::make_shared<NoteBook>(loadNoteBook(storeFile, matrix));
    if (needs.causes && !sources.repository.empty()) {
        Sources code(sources, &matrix);
        CauseTable causes = findCauses(code, matrix);
        if (needs.origins)
            addOrigins(code, causes);
        filter.facts.causes = std::make_shared<CauseTable>(std::move(causes));
    }
    return filter;
}

} // namespace crosshatch
