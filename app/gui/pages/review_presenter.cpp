#include "app/gui/pages/review_presenter.h"

#include "app/usecases/results/review_change.h"
#include "models/items/cell_text.h"
#include "models/items/origin_text.h"
#include "models/items/qt_text.h"
#include "models/patch/actions/remedy.h"
#include "models/triage/query/selection.h"
#include "views/inspector/site_view.h"
#include "views/pages/list_page.h"
#include "views/pages/record_details.h"
#include "views/parts/column_picker.h"
#include "views/parts/record_view.h"
#include "views/parts/state_panel.h"

#include <QAction>

namespace crosshatch {
namespace {

QString titleOfRemedy(std::optional<PatchAction> remedy)
{
    using enum PatchAction;
    return remedy == RestoreGuard ? ReviewPresenter::tr("Restore the Guard…")
           : remedy == Generalize ? ReviewPresenter::tr("Move the Tensors…")
           : remedy == Unskip     ? ReviewPresenter::tr("Remove the Entry…")
           : remedy == XFail      ? ReviewPresenter::tr("Expect Failure…")
                                  : ReviewPresenter::tr("Repair…");
}

QString kindOfFinding(const Finding& finding)
{
    return toQt(nameOf(finding.kind)) + (finding.certain ? "" : ReviewPresenter::tr(" (likely)"));
}

} // namespace

ReviewPresenter::ReviewPresenter(Workbench& bench)
    : ListPresenter(bench, "review", tr("Findings"), new RecordDetails(bench.intents, false)),
      m_device(new ColumnPicker),
      m_remedy(m_page.addCommand("remedy", tr("Repair…"))),
      m_setCommit(m_page.addCommand("setBaseCommit", tr("Set the Base's Commit…"))),
      m_lookup(bench, m_details.sites())
{
    m_page.addChoice(tr("Device"), m_device);
    m_page.list().setEmptyText(tr("No finding. The matrix still shows every cell that changed."));
    m_page.setCellsOfRecord([this](std::size_t record) {
        const Finding& finding = m_findings[record];
        return scopeOf(toQt(nameOf(finding.kind)) + ": "
                           + toQt(describeCells(*m_bench.opened().matrix, finding.cells)),
                       finding.cells);
    });
    followNotes();
    connect(m_setCommit, &QAction::triggered, this,
            [this] { Q_EMIT m_bench.intents.chooseCommit(toQt(m_bench.opened().request.base)); });
    connect(m_device, &QComboBox::activated, this, &ReviewPresenter::invalidate);
    connect(&m_page, &Page::selectionChanged, this, &ReviewPresenter::offerRemedy);
    connect(m_remedy, &QAction::triggered, this, [this] {
        collect();
        Q_EMIT m_bench.patchWanted(m_remedy->data().toString());
    });
}

void ReviewPresenter::forget()
{
    ListPresenter::forget();
    m_findings.clear();
}

void ReviewPresenter::refresh()
{
    const OpenedResults& opened = m_bench.opened();
    if (!opened.matrix->base()) {
        return m_page.state().showMessage(tr("A review compares two runs"),
                                          tr("Choose the run from before the change as the base."),
                                          tr("Choose the Base…"),
                                          [this] { Q_EMIT m_bench.intents.chooseBase(); });
    }
    m_setCommit->setText(opened.matrix->base()->info.commit.empty() ? tr("Set the Base's Commit…")
                                                                    : tr("Base's Commit…"));
    m_device->offer(*opened.matrix, tr("All"));
    showWork(tr("Reviewing the change…"));
    m_listing.start(
        [matrix = opened.matrix, sources = opened.changeSources(),
         devices = m_device->chosenDevices()](const std::stop_token& stop) {
            const Selection kept(*matrix, {devices}, stop);
            return reviewChange(*matrix, sources, &kept, stop);
        },
        [this](Review review) { showReview(std::move(review)); });
}

void ReviewPresenter::showReview(Review review)
{
    m_findings = std::move(review.findings);
    m_bench.warn(review.warnings);
    QStringList summary{tr("%1, with what to look at first at the top.")
                            .arg(countedForUser(m_findings.size(), "finding"))};
    for (const std::string& limit : review.limits)
        summary << toQt(limit);
    showRecords(summary.join(' '));
}

RecordTable ReviewPresenter::records() const
{
    using enum RecordColumn::Kind;
    RecordTable table{{{tr("Finding"), Text, 17},
                       {tr("Cells"), Number, 5},
                       {tr("What happened")},
                       {tr("Commit"), Text, 22},
                       {tr("Note"), Text, 9}}};
    for (const Finding& finding : m_findings) {
        const auto commit = finding.commit().empty() ? QString()
                                                     : shortId(finding.origin.commit).left(7) + ' '
                                                           + toQt(finding.origin.commit.subject);
        table.records.push_back({RecordField(kindOfFinding(finding), raw(finding.kind)),
                                 RecordField::count(finding.cells.size()), toQt(finding.message),
                                 commit, notesOn(m_bench.notes.book().get(), finding.cells)});
        table.records.back()[0].isAlarming = finding.kind <= FindingKind::DeviceMismatch;
    }
    table.dropIfBlank(tr("Commit"));
    table.dropIfBlank(tr("Note"));
    return table;
}

void ReviewPresenter::showRecord(std::size_t record)
{
    const Finding& finding = m_findings[record];
    const Matrix& matrix = *m_bench.opened().matrix;
    m_details.showHeading(kindOfFinding(finding) + ": "
                              + toQt(describeCells(matrix, finding.cells)),
                          toQt(finding.detail));
    m_details.showCommit(finding.origin, finding.originIsLikely);
    std::vector<ShownSite> sites;
    sites.reserve(finding.findingSources.size());
    for (const auto& [role, location, atBase] : finding.findingSources)
        sites.push_back(
            {toQt(role), toQt(role) + (atBase ? tr(", at the base") : ""), location, false});
    m_details.showSites(std::move(sites));
    m_details.showCells(cellLines(matrix, finding.cells));
    if (isRed(matrix.after(finding.cells.front()).outcome))
        showTraceback(finding.cells.front());
}

void ReviewPresenter::offerRemedy()
{
    std::set<FindingKind> kinds;
    for (const std::size_t record : m_page.list().selectedRecords())
        kinds.insert(m_findings[record].kind);
    const auto remedy = kinds.size() == 1 ? remedyFor(*kinds.begin()) : std::nullopt;
    m_remedy->setText(titleOfRemedy(remedy));
    m_remedy->setData(remedy ? toQt(patchActionNames.at(raw(*remedy))) : QString());
    m_remedy->setEnabled(remedy.has_value());
}

} // namespace crosshatch
