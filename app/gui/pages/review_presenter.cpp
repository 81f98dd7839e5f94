#include "app/gui/pages/pages.h"
#include "app/gui/pages/revision_review.h"
#include "app/usecases/results/review_change.h"
#include "models/documents/review_report.h"
#include "models/items/cell_text.h"
#include "models/items/origin_text.h"
#include "models/items/qt_text.h"
#include "models/patch/actions/remedy.h"
#include "models/review/finding.h"
#include "models/triage/query/selection.h"
#include "views/inspector/site_view.h"
#include "views/parts/column_picker.h"

#include <QAction>

namespace crosshatch {
namespace {

QString titleOfRemedy(std::optional<PatchAction> remedy)
{
    using enum PatchAction;
    return remedy == RestoreGuard ? QObject::tr("Restore the Guard…")
           : remedy == Generalize ? QObject::tr("Move the Tensors…")
           : remedy == Unskip     ? QObject::tr("Remove the Entry…")
           : remedy == XFail      ? QObject::tr("Expect Failure…")
                                  : QObject::tr("Repair…");
}

QString kindOfFinding(const Finding& finding)
{
    return toQt(nameOf(finding.kind)) + (finding.certain ? "" : QObject::tr(" (likely)"));
}

class ReviewPresenter : public ListPresenterOf<Review> {
public:
    explicit ReviewPresenter(Workbench& bench)
        : ListPresenterOf(bench, "review", tr("Findings")),
          m_device(new ColumnPicker),
          m_remedy(m_page.addCommand("remedy", tr("Repair…"),
                                     [this] {
                                         collect();
                                         Q_EMIT m_bench.patchWanted(remedy().value());
                                     })),
          m_setCommit(m_page.addCommand("setBaseCommit", tr("Set the Base's Commit…"), [this] {
              Q_EMIT m_bench.intents.chooseCommit(toQt(m_bench.opened().request.base));
          }))
    {
        m_page.addChoice(tr("Device"), m_device);
        m_page
            .addCommand("reviewSkips", tr("Changed Skips…"),
                        [this] { showRevisionReview(m_bench, m_page); })
            ->setToolTip(tr("List the skips that the change added, removed, widened or narrowed"));
        m_page.list().setEmptyText(
            tr("No finding. The matrix still shows every cell that changed."));
        followNotes();
        connect(m_device, &QComboBox::activated, this, &ReviewPresenter::invalidate);
        connect(&m_page, &Page::selectionChanged, this, [this] {
            m_remedy->setText(titleOfRemedy(remedy()));
            m_remedy->setEnabled(remedy().has_value());
        });
    }

private:
    void refresh() override
    {
        const OpenedResults& opened = m_bench.opened();
        if (!opened.matrix->base()) {
            return m_page.state().showMessage(
                tr("A review compares two runs"),
                tr("Choose the run from before the change as the base. With no results yet, use "
                   "File › Review Two Revisions."),
                tr("Choose the Base…"), [this] { Q_EMIT m_bench.intents.chooseBase(); });
        }
        m_setCommit->setText(opened.matrix->base()->info.commit.empty()
                                 ? tr("Set the Base's Commit…")
                                 : tr("Base's Commit…"));
        m_device->offer(*opened.matrix, tr("All"));
        find(tr("Reviewing the change…"),
             [matrix = opened.matrix, sources = opened.changeSources(),
              devices = m_device->chosenDevices()](const std::stop_token& stop) {
                 const Selection kept(*matrix, {devices}, stop);
                 Review review = reviewChange(*matrix, sources, &kept, stop);
                 review.findings = withOldFailuresFolded(std::move(review.findings));
                 return review;
             });
    }

    void showRecord(std::size_t record) override
    {
        const Finding& finding = m_found.findings[record];
        const Matrix& matrix = *m_bench.opened().matrix;
        m_details.showHeading(kindOfFinding(finding) + ": "
                                  + toQt(describeCells(matrix, finding.cells)),
                              toQt(finding.detail));
        m_details.showCommit(toQt(blameOf(finding.origin, finding.originIsLikely)), finding.origin);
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

    CellScope cellsOf(std::size_t record) const override
    {
        const Finding& finding = m_found.findings[record];
        return scopeOf(toQt(nameOf(finding.kind)) + ": "
                           + toQt(describeCells(*m_bench.opened().matrix, finding.cells)),
                       finding.cells);
    }

    RecordTable records() const override
    {
        using enum RecordColumn::Kind;
        RecordTable table{{{tr("Finding"), Text, 15},
                           {tr("Cells"), Number, 5},
                           {tr("What happened")},
                           {tr("Tests"), Text, 26},
                           {tr("Commit"), Text, 14},
                           {tr("Note"), Text, 9}}};
        for (const Finding& finding : m_found.findings) {
            const auto commit = finding.commit().empty()
                                    ? QString()
                                    : shortId(finding.origin.commit).left(7) + ' '
                                          + toQt(finding.origin.commit.subject);
            table.records.push_back({RecordField(kindOfFinding(finding), raw(finding.kind)),
                                     RecordField::count(finding.cells.size()), toQt(finding.detail),
                                     toQt(describeCells(*m_bench.opened().matrix, finding.cells)),
                                     commit, notesOn(m_bench.notes.book().get(), finding.cells)});
            table.records.back()[0].isAlarming = finding.kind <= FindingKind::DeviceMismatch;
        }
        table.dropIfBlank(tr("Commit"));
        table.dropIfBlank(tr("Note"));
        return table;
    }

    void showFound() override
    {
        m_bench.warn(m_found.warnings);
        QStringList summary{toQt(m_found.verdict)};
        if (!m_device->chosenDevices().empty())
            summary.prepend(tr("Only %1:").arg(m_device->currentText()));
        for (const std::string& limit : m_found.limits)
            summary << toQt(limit);
        showRecords(summary.join(' '));
    }

    /// For the selected findings, if they are of one kind.
    std::optional<PatchAction> remedy() const
    {
        std::set<FindingKind> kinds;
        for (const std::size_t record : m_page.list().selectedRecords())
            kinds.insert(m_found.findings[record].kind);
        return kinds.size() == 1 ? remedyFor(*kinds.begin()) : std::nullopt;
    }

    ColumnPicker* m_device;
    QAction* m_remedy;
    QAction* m_setCommit;
};

} // namespace

std::unique_ptr<Presenter> presentReview(Workbench& bench)
{
    return std::make_unique<ReviewPresenter>(bench);
}

} // namespace crosshatch
