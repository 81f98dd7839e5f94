#include "models/triage/causes/site_reach.h"

#include <algorithm>
#include <map>
#include <set>

namespace crosshatch {
namespace {

/// A device that never ran a file lacks its tests whatever the file says.
std::vector<CellAddress> absentFromFilesThatRan(const Matrix& matrix)
{
    const auto fileOf = [&](std::uint32_t row) {
        return matrix.catalog().group(matrix.groupOf(row)).file;
    };
    std::map<std::string_view, std::set<std::uint32_t>> columnsOfFiles;
    for (std::uint32_t column = 0; column < matrix.columnCount(); ++column) {
        for (const std::uint32_t row : matrix.rowsOf(column))
            columnsOfFiles[fileOf(row)].insert(column);
    }
    std::vector<CellAddress> cells;
    for (std::uint32_t row = 0; row < matrix.rowCount(); ++row) {
        for (const std::uint32_t column : columnsOfFiles[fileOf(row)]) {
            if (!matrix.after({row, column}))
                cells.push_back({row, column});
        }
    }
    return cells;
}

} // namespace

std::vector<SiteReach> reachOfSites(const Ledger& ledger, SuiteSources& sources,
                                    const Matrix& matrix, const std::stop_token& stop)
{
    const auto anyWith = [&](Effect effect) {
        return std::ranges::any_of(ledger.sites,
                                   [&](auto& site) { return site.gate.effect == effect; });
    };
    const bool swallows = anyWith(Effect::SwallowedFailure);
    const bool omits = anyWith(Effect::Omit);
    auto cells = matrix.resultsWhere([&](CellAddress at) {
        const Outcome outcome = matrix.after(at).outcome;
        return hasCause(outcome) || (swallows && outcome == Outcome::Pass);
    });
    if (omits) {
        std::ranges::copy(absentFromFilesThatRan(matrix), std::back_inserter(cells));
        std::ranges::sort(cells);
    }
    const auto explanations = sources.explainAll(matrix, cells, stop);
    std::vector<SiteReach> reaches(ledger.sites.size());
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
        const auto& causes = explanations[cell].causes;
        const bool isMuted = hasCause(matrix.after(cells[cell]).outcome);
        for (const Cause& cause : causes) {
            const bool isFirst = &cause == &causes.front();
            const auto index = ledger.indexOf(cause.site.location);
            if (!index || (cause.confidence == Confidence::Possible && !(isFirst && isMuted)))
                continue;
            reaches[*index].covered.push_back(cells[cell]);
            if (isFirst)
                reaches[*index].responsible.push_back(cells[cell]);
        }
    }
    return reaches;
}

Ledger sitesOnlyRecorded(const Ledger& ledger, SuiteSources& sources, const Matrix& matrix,
                         const std::stop_token& stop)
{
    const auto cells = matrix.resultsWhere([&](CellAddress at) {
        return hasCause(matrix.after(at).outcome) && matrix.recordedAt(at);
    });
    std::map<SiteKey, DeclaredSite> found;
    for (auto at = cells.begin();
         const Explanation& one : sources.explainAll(matrix, cells, stop)) {
        const ReportedTest test = matrix.reported(*at++);
        for (const Cause& cause : one.causes) {
            const Location& place = cause.site.location;
            if (!cause.isRecorded || !place.file->inRepository || ledger.indexOf(place))
                continue;
            // Its own group, since nothing is known of what it competes with.
            const auto name = test.name.substr(0, test.name.find('['));
            DeclaredSite& site =
                found.try_emplace(SiteKey(place), DeclaredSite{cause.site, name, place.place()})
                    .first->second;
            if (site.target != name)
                site.target = test.nameForm->className;
        }
    }
    Ledger recorded;
    for (auto& [key, site] : found)
        recorded.sites.push_back(std::move(site));
    return recorded;
}

} // namespace crosshatch
