#include "views/dialogs/verdict_dialog.h"

#include "views/parts/highlighters.h"
#include "views/parts/layouts.h"
#include "views/parts/notice_bar.h"
#include "views/parts/plain_label.h"
#include "views/parts/record_view.h"

#include <QLineEdit>
#include <QPushButton>
#include <QTabWidget>

namespace crosshatch {

VerdictDialog::VerdictDialog(QWidget* parent, const QString& title, ShownVerdict shown)
    : QDialog(parent),
      m_warnings(new NoticeBar("verdictWarnings")),
      m_tabs(withName(new QTabWidget, "verdictTabs")),
      m_patch(diffViewOf("freeingPatch", tr("The freeing patch"))),
      m_patchSummary(new PlainLabel("freeingSummary")),
      m_save(plainButtonOf("saveFreeing", tr("&Save the Patch…")))
{
    setWindowTitle(title);
    setAttribute(Qt::WA_DeleteOnClose);
    resize(62 * fontMetrics().height(), 36 * fontMetrics().height());
    auto* conclusion = new PlainLabel("conclusion");
    conclusion->setBold();
    conclusion->setHue(shown.hue);
    conclusion->setPlainText(shown.conclusion);
    auto* origin = new PlainLabel("verdictOrigin");
    origin->setHue(Hue::Grey);
    origin->setPlainText(shown.origin);
    QLineEdit* search = lineEditOf("verdictSearch", tr("Search, as in: freed, or -unchanged"));
    auto* cells = new RecordView(tr("Cells of the trial"));
    cells->setObjectName("verdictCells");
    auto* detail = new PlainLabel("verdictDetail");
    connect(search, &QLineEdit::textChanged, cells,
            [cells](const QString& words) { cells->records().search(words); });
    connect(cells, &RecordView::currentRecordChanged, detail,
            [cells, detail, details = std::move(shown.details)] {
                const auto record = cells->currentRecord();
                detail->setPlainText(record ? details.at(static_cast<qsizetype>(*record)) : "");
            });
    cells->showRecords(std::move(shown.cells));
    m_tabs->addTab(tabOf({search, stretched(cells), detail}), tr("Cells"));
    m_tabs->addTab(m_patch, tr("Patch"));
    m_tabs->setTabVisible(1, false);

    QPushButton* closing = plainButtonOf("closeVerdict", tr("Close"));
    setLayout(pageOf({conclusion, origin, m_warnings, stretched(m_tabs), m_patchSummary,
                      rowOf({m_save, stretched(), closing})}));
    m_save->hide();
    addWarnings(shown.warnings);
    connect(m_save, &QPushButton::clicked, this, &VerdictDialog::saveWanted);
    connect(closing, &QPushButton::clicked, this, &QDialog::reject);
}

void VerdictDialog::showPatch(const QString& summary, const QString& mail)
{
    m_patchSummary->setPlainText(summary);
    m_patch->setPlainText(mail);
    m_tabs->setTabVisible(1, !mail.isEmpty());
    m_save->setVisible(!mail.isEmpty());
}

void VerdictDialog::addWarnings(const QStringList& warnings)
{
    if (!warnings.isEmpty())
        m_warnings->addWarnings(warnings);
}

} // namespace crosshatch
