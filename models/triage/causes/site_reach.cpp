#include "models/triage/causes/site_reach.h"

#include <algorithm>
#include <map>

namespace crosshatch {

std::vector<SiteReach> reachOfSites(const Ledger& ledger, SuiteSources& sources,
                                    const Matrix& matrix, const std::stop_token& stop)
{
    const auto anyWith = [&](Effect effect) {
        return std::ranges::any_of(ledger.sites,
                                   [&](auto& site) { return site.gate.effect == effect; });
    };
    const bool swallows = anyWith(Effect::SwallowedFailure);
    const bool omits = anyWith(Effect::Omit);
    std::vector<CellAddress> cells;
    for (CellAddress at; at.row < matrix.rowCount(); ++at.row) {
        for (at.column = 0; at.column < matrix.columnCount(); ++at.column) {
            const Outcome outcome = matrix.after(at).outcome;
            if (hasCause(outcome) || (swallows && outcome == Outcome::Pass)
                || (omits && outcome == Outcome::Absent && matrix.columns()[at.column].head))
                cells.push_back(at);
        }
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
    std::vector<CellAddress> cells;
    for (CellAddress at; at.row < matrix.rowCount(); ++at.row) {
        for (at.column = 0; at.column < matrix.columnCount(); ++at.column) {
            if (hasCause(matrix.after(at).outcome) && matrix.recordedAt(at))
                cells.push_back(at);
        }
    }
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
