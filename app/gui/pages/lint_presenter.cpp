#include "app/gui/pages/pages.h"
#include "app/usecases/sources/ledger.h"
#include "models/items/cell_text.h"
#include "models/items/qt_text.h"
#include "models/lint/lint_sites.h"
#include "models/trial/trial_findings.h"
#include "views/inspector/site_view.h"

#include <algorithm>

namespace crosshatch {
namespace {

class LintPresenter : public ListPresenterOf<LintReport> {
public:
    explicit LintPresenter(Workbench& bench)
        : ListPresenterOf(bench, "lint", tr("Faults in skips"), true)
    {
        m_page.list().setEmptyText(tr("No fault was found in the skips of these sources."));
        offerRemoval();
    }

    bool collect() override
    {
        std::vector<Location> sites;
        std::vector<CellScope> staleCells;
        for (const std::size_t record : m_page.list().selectedRecords()) {
            const LintFinding& finding = m_found.findings[record];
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

private:
    void refresh() override
    {
        if (lacksRepository(tr("to find skips that are stale, repeated, too broad or mistyped")))
            return;
        find(tr("Checking every skip against the sources and the run…"),
             [opened = m_bench.opened()](const std::stop_token& stop) {
                 const auto sources = opened.freshSources();
                 const Ledger ledger = readLedger(*sources, {}, opened.matrix.get(), stop);
                 LintReport report =
                     withTrialFindings(lintSites(*sources, ledger, {&opened.matrix, 1}, stop),
                                       ledger, opened.evidence, opened.matrix.get());
                 // These keep tests from running, or skips from acting.
                 std::ranges::stable_partition(report.findings, [](const LintFinding& one) {
                     return one.kind == SiteFault::Kind::Malformed;
                 });
                 return report;
             });
    }

    void showFound() override
    {
        m_bench.warn(m_found.warnings);
        showRecords(tr("%1, judging by the sources and the head's results.")
                        .arg(countedForUser(m_found.findings.size(), "fault")));
    }

    void showRecord(std::size_t record) override
    {
        const LintFinding& finding = m_found.findings[record];
        m_details.showHeading(toQt(nameOf(finding.kind)), toQt(finding.message));
        std::vector<ShownSite> sites{{tr("At fault"), toQt(nameOf(finding.kind)), finding.location,
                                      finding.kind != SiteFault::Kind::Malformed}};
        for (const Location& related : finding.related)
            sites.push_back({tr("Related"), tr("the other site"), related});
        m_details.showSites(std::move(sites));
        m_details.showCells(cellLines(*m_bench.opened().matrix, finding.cells));
    }

    CellScope cellsOf(std::size_t record) const override
    {
        const LintFinding& finding = m_found.findings[record];
        return scopeOf(toQt(nameOf(finding.kind)) + ": " + toQt(finding.location.place()),
                       finding.cells);
    }

    RecordTable records() const override
    {
        using enum RecordColumn::Kind;
        RecordTable table{{{tr("Fault"), Text, 14},
                           {tr("Site"), Path, 28},
                           {tr("Cells"), Number, 5},
                           {tr("Evidence")}}};
        for (const LintFinding& finding : m_found.findings) {
            table.records.push_back(
                {toQt(nameOf(finding.kind)),
                 RecordField(toQt(finding.location.place()), std::ssize(table.records)),
                 RecordField::count(finding.cells.size()), toQt(finding.message)});
        }
        table.dropIfBlank(tr("Cells"));
        return table;
    }
};

} // namespace

std::unique_ptr<Presenter> presentLint(Workbench& bench)
{
    return std::make_unique<LintPresenter>(bench);
}

} // namespace crosshatch
