#include "views/pages/patch_page.h"

#include "models/items/qt_text.h"
#include "views/cell_actions.h"
#include "views/parts/highlighters.h"
#include "views/parts/layouts.h"
#include "views/parts/notice_bar.h"
#include "views/parts/plain_label.h"
#include "views/parts/record_view.h"
#include "views/parts/state_panel.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QScrollBar>
#include <QTabWidget>
#include <QTimer>

namespace crosshatch {

PatchPage::PatchPage(const QStringList& styles, const CellActions& cellActions)
    : basket(new RecordView(tr("Basket"))),
      removeItems(namedAction(*basket, "removeItems", tr("Remove"), QKeySequence::Delete)),
      emptyBasket(namedAction(*basket, "emptyBasket", tr("Empty"))),
      copy(namedAction(*this, "copyPatch", tr("&Copy Patch"))),
      save(namedAction(*this, "savePatch", tr("&Save Patch…"), QKeySequence::Save)),
      saveMail(namedAction(*this, "saveMail", tr("Save as &Mail…"))),
      apply(namedAction(*this, "applyPatch", tr("&Apply…"), Qt::CTRL | Qt::Key_Return)),
      m_action(new QComboBox),
      m_style(new QComboBox),
      m_reason(lineEditOf("reason", tr("Why; if empty, it names the devices"))),
      m_issue(lineEditOf("issue", tr("A link, which is added to the reason"))),
      m_listFile(lineEditOf("listFile", tr("Only if the repository has several, or none"))),
      m_overlay(lineEditOf("overlay", tr("A folder, for .patch files over upstream tests"))),
      m_flaky(new QCheckBox(tr("Silence fla&ky cells too"))),
      m_edits(new QListWidget),
      m_typingPause(new QTimer(this)),
      m_summary(new PlainLabel("summary")),
      m_notice(new NoticeBar("patchNotice")),
      m_tabs(new QTabWidget),
      m_preview(new QPlainTextEdit),
      m_blastRadius(new QPlainTextEdit)
{
    setObjectName("patch");
    m_action->setObjectName("action");
    m_flaky->setObjectName("includeFlaky");
    m_action->addItem(tr("Skip red cells"), "skip");
    m_action->addItem(tr("Expect red cells to fail"), "xfail");
    m_action->addItem(tr("Remove skips and xfails"), "unskip");
    m_action->addItem(tr("Bring op sets in line with the run"), "sync");
    m_action->addItem(tr("Restore lost guards"), "restore-guard");
    m_action->addItem(tr("Put tensors on the test's device"), "generalize");
    m_style->addItem(tr("What each test already uses"), QString());
    for (const QString& style : styles)
        m_style->addItem(style, style);
    basket->setEmptyText(tr(
        "Empty. Select cells, clusters, findings or skips on the other pages, and press Ctrl+B."));
    basket->addAction(cellActions.showInMatrix);
    basket->setContextMenuPolicy(Qt::ActionsContextMenu);
    removeItems->setShortcutContext(Qt::WidgetShortcut);
    layOut();

    m_typingPause->setSingleShot(true);
    m_typingPause->setInterval(250);
    connect(m_typingPause, &QTimer::timeout, this, &PatchPage::wishesChanged);
    for (QLineEdit* edit : {m_reason, m_issue, m_listFile, m_overlay})
        connect(edit, &QLineEdit::textEdited, this, &PatchPage::noteWish);
    for (QComboBox* chooser : {m_action, m_style})
        connect(chooser, &QComboBox::activated, this, &PatchPage::noteWish);
    connect(m_flaky, &QCheckBox::clicked, this, &PatchPage::noteWish);
    connect(m_edits, &QListWidget::itemChanged, this, [this](const QListWidgetItem* edit) {
        m_dropped.removeAll(edit->data(Qt::UserRole).toString());
        if (edit->checkState() == Qt::Unchecked)
            m_dropped << edit->data(Qt::UserRole).toString();
        noteWish();
    });
    connect(basket, &RecordView::selectedRecordsChanged, this, &Page::selectionChanged);
    connect(basket, &RecordView::activated, cellActions.showInMatrix, &QAction::trigger);
}

PatchWishes PatchPage::wishes() const
{
    return {m_action->currentData().toString(),
            m_style->currentData().toString(),
            m_reason->text(),
            m_issue->text().trimmed(),
            m_listFile->text().trimmed(),
            m_overlay->text().trimmed(),
            m_dropped,
            m_flaky->isChecked()};
}

void PatchPage::setWishes(const PatchWishes& wishes)
{
    m_action->setCurrentIndex(std::max(m_action->findData(wishes.action), 0));
    m_style->setCurrentIndex(std::max(m_style->findData(wishes.style), 0));
    m_reason->setText(wishes.reason);
    m_issue->setText(wishes.issue);
    m_listFile->setText(wishes.listFile);
    m_overlay->setText(wishes.overlay);
    m_dropped = wishes.dropped;
    m_flaky->setChecked(wishes.includesFlaky);
}

void PatchPage::showWorking()
{
    m_summary->setHue(Hue::Grey);
    m_summary->setPlainText(tr("Writing the patch, and checking what it covers…"));
    allowDelivery(false, false);
}

void PatchPage::showPatch(const ShownPatch& patch, bool canBeApplied)
{
    const int scroll = m_preview->verticalScrollBar()->value();
    m_preview->setPlainText(patch.diff);
    m_preview->verticalScrollBar()->setValue(scroll);
    m_blastRadius->setPlainText(patch.blastRadius);
    m_summary->setHue(patch.hidesMore ? Hue::Red : patch.diff.isEmpty() ? Hue::Grey : Hue::Green);
    m_summary->setPlainText(patch.summary);
    m_notice->dismiss();
    m_notice->addWarnings(patch.warnings);

    const int current = m_edits->currentRow();
    m_edits->clear();
    for (const auto& [key, text] : patch.edits) {
        auto* edit = new QListWidgetItem(text);
        edit->setData(Qt::UserRole, key);
        edit->setToolTip(plainToolTip(text));
        edit->setCheckState(m_dropped.contains(key) ? Qt::Unchecked : Qt::Checked);
        m_edits->addItem(edit);
    }
    m_edits->setCurrentRow(current);
    allowDelivery(!patch.diff.isEmpty(), canBeApplied);
    state->showContent();
}

void PatchPage::showNoPatch()
{
    m_edits->clear();
    allowDelivery(false, false);
}

bool PatchPage::isAwaitingTyping() const
{
    return m_typingPause->isActive();
}

bool PatchPage::hasSelection() const
{
    return !basket->selectedRecords().empty();
}

void PatchPage::layOut()
{
    m_edits->setObjectName("edits");
    m_edits->setAccessibleName(tr("Edits"));
    m_edits->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_edits->setTextElideMode(Qt::ElideMiddle);
    m_edits->setUniformItemSizes(true);
    m_preview->setObjectName("preview");
    m_preview->setAccessibleName(tr("Diff"));
    m_blastRadius->setObjectName("blastRadius");
    m_blastRadius->setAccessibleName(tr("Blast radius"));
    showAsDiff(*m_preview);
    showAsPlainLines(*m_blastRadius);
    m_summary->setBold();
    m_tabs->setDocumentMode(true);
    m_tabs->addTab(tabOf({m_preview}), tr("Diff"));
    m_tabs->addTab(tabOf({m_blastRadius}), tr("Blast Radius"));

    auto* form = new QFormLayout;
    form->addRow(tr("Act&ion"), m_action);
    form->addRow(tr("St&yle"), m_style);
    form->addRow(tr("&Reason"), m_reason);
    form->addRow(tr("Iss&ue"), m_issue);
    form->addRow(tr("&List file"), m_listFile);
    form->addRow(tr("&Overlay"), m_overlay);
    form->addRow(QString(), m_flaky);
    QBoxLayout* basketTools = rowOf({headingOf(tr("Basket")), stretched()});
    addButtons(*basketTools, {removeItems, emptyBasket});
    QBoxLayout* delivery = rowOf({stretched(m_summary)});
    addButtons(*delivery, actions());
    state = new StatePanel(widgetOf(columnOf({delivery, m_notice, stretched(m_tabs)})));
    QWidget* left = widgetOf(
        columnOf({form, basketTools, stretched(basket),
                  headingOf(tr("Edits: untick one to leave it out")), stretched(m_edits)}));
    setLayout(pageOf({splitterOf("patchSplit", left, state, 35)}));
    setFocusProxy(m_reason);
}

void PatchPage::noteWish()
{
    showWorking();
    m_typingPause->start();
}

void PatchPage::allowDelivery(bool ofText, bool ofFiles)
{
    copy->setEnabled(ofText);
    save->setEnabled(ofText);
    saveMail->setEnabled(ofFiles);
    apply->setEnabled(ofFiles);
}

} // namespace crosshatch
