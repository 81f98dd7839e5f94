#include "app/workspace/filters.h"

#include "app/workspace/notes.h"
#include "app/workspace/saved_queries.h"

namespace crosshatch {

CauseTable findCauses(Sources& sources, const Matrix& matrix, const StepProgress& progress,
                      const std::stop_token& stop)
{
    CauseTable table;
    std::map<std::pair<const SourceFile*, std::uint32_t>, std::uint32_t> siteNumbers;
    for (CellAddress at; at.row < matrix.rowCount(); ++at.row) {
        throwIfStopped(stop);
        if (progress)
            progress(at.row, matrix.rowCount());
        for (at.column = 0; at.column < matrix.columnCount(); ++at.column) {
            if (!hasCause(matrix.after(at).outcome))
                continue;
            const auto causes = sources.explain(matrix, at, stop).causes;
            if (causes.empty())
                continue;
            const SkipSite& site = causes.front().site;
            const auto [number, isNew] = siteNumbers.try_emplace(
                {site.location.file.get(), site.location.begin}, table.sites.size());
            if (isNew)
                table.sites.push_back({std::string(site.kind), site.location});
            table.cells.emplace_back(at, number->second);
        }
    }
    return table;
}

void addOrigins(Sources& sources, CauseTable& table, const StepProgress& progress,
                const std::stop_token& stop)
{
    std::size_t done = 0;
    for (ResponsibleSite& site : table.sites) {
        if (progress)
            progress(done++, table.sites.size());
        Explanation explanation{{Cause{{"", site.location}}}};
        sources.addOrigins(explanation, stop);
        site.origin = explanation.causes.front().origin;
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
        Sources code(sources, matrix.head().info.commit);
        CauseTable causes = findCauses(code, matrix);
        if (needs.origins)
            addOrigins(code, causes);
        filter.facts.causes = std::make_shared<CauseTable>(std::move(causes));
    }
    return filter;
}

} // namespace crosshatch
