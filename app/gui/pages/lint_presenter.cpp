#include "app/gui/pages/lint_presenter.h"

#include "app/usecases/sources/ledger.h"
#include "models/items/cell_text.h"
#include "models/items/qt_text.h"
#include "views/inspector/site_view.h"
#include "views/pages/list_page.h"
#include "views/pages/record_details.h"
#include "views/parts/record_view.h"

namespace crosshatch {

LintPresenter::LintPresenter(Workbench& bench)
    : ListPresenter(bench, "lint", tr("Faults in skips"), new RecordDetails(bench.intents, true)),
      m_lookup(bench, m_details.sites())
{
    m_page.list().setEmptyText(tr("No fault was found in the skips of these sources."));
    m_page.setCellsOfRecord([this](std::size_t record) {
        const LintFinding& finding = m_report.findings[record];
        return scopeOf(toQt(nameOf(finding.kind)) + ": " + toQt(finding.location.place()),
                       finding.cells);
    });
    offerRemoval();
}

bool LintPresenter::collect()
{
    std::vector<Location> sites;
    std::vector<CellScope> staleCells;
    for (const std::size_t record : m_page.list().selectedRecords()) {
        const LintFinding& finding = m_report.findings[record];
        // By its cells, so that an entry which another device still needs is only narrowed.
        if (finding.kind == SiteFault::Kind::Stale && !finding.cells.empty())
            staleCells.push_back(
                scopeOf(tr("stale: %1").arg(toQt(finding.location.place())), finding.cells));
        else
            sites.push_back(finding.location);
    }
    if (!staleCells.empty())
        m_bench.basket.addCells(unionOf(staleCells, tr("Stale entries")));
    return collectSites(sites) || !staleCells.empty();
}

void LintPresenter::forget()
{
    ListPresenter::forget();
    m_report = {};
}

void LintPresenter::refresh()
{
    if (lacksRepository(tr("to find skips that are stale, repeated, too broad or mistyped")))
        return;
    showWork(tr("Checking every skip against the sources and the run…"));
    m_listing.start(
        [opened = m_bench.opened()](const std::stop_token& stop) {
            const auto sources = opened.freshSources();
            return lintSites(*sources, readLedger(*sources, {}, stop), {&opened.matrix, 1}, stop);
        },
        [this](LintReport report) {
            m_report = std::move(report);
            m_bench.warn(m_report.warnings);
            showRecords(tr("%1, judging by the sources and the head's results.")
                            .arg(countedForUser(m_report.findings.size(), "fault")));
        });
}

RecordTable LintPresenter::records() const
{
    using enum RecordColumn::Kind;
    RecordTable table{{{tr("Fault"), Text, 14},
                       {tr("Site"), Path, 28},
                       {tr("Cells"), Number, 5},
                       {tr("Evidence")}}};
    for (const LintFinding& finding : m_report.findings) {
        table.records.push_back(
            {toQt(nameOf(finding.kind)),
             RecordField(toQt(finding.location.place()), std::ssize(table.records)),
             RecordField::count(finding.cells.size()), toQt(finding.message)});
    }
    return table;
}

void LintPresenter::showRecord(std::size_t record)
{
    const LintFinding& finding = m_report.findings[record];
    m_details.showHeading(toQt(nameOf(finding.kind)), toQt(finding.message));
    std::vector<ShownSite> sites{{tr("At fault"), toQt(nameOf(finding.kind)), finding.location,
                                  finding.kind != SiteFault::Kind::Malformed}};
    for (const Location& related : finding.related)
        sites.push_back({tr("Related"), tr("the other site"), related});
    m_details.showSites(std::move(sites));
    m_details.showCells(cellLines(*m_bench.opened().matrix, finding.cells));
}

} // namespace crosshatch
