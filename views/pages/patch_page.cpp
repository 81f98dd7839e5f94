#include "views/pages/patch_page.h"

#include "models/items/qt_text.h"
#include "models/patch/editing.h"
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
#include <QMenu>
#include <QScrollBar>
#include <QTabWidget>
#include <QTimer>

namespace crosshatch {

PatchPage::PatchPage(const CellActions& cellActions)
    : basket(new RecordView(tr("Basket"))),
      chooseItemAction(namedAction(*basket, "chooseItemAction", tr("Action"))),
      removeItems(namedAction(*basket, "removeItems", tr("Remove"), QKeySequence::Delete)),
      emptyBasket(namedAction(*basket, "emptyBasket", tr("Empty"))),
      copy(namedAction(*this, "copyPatch", tr("&Copy Patch"))),
      save(namedAction(*this, "savePatch", tr("&Save Patch…"), QKeySequence::Save)),
      saveMail(namedAction(*this, "saveMail", tr("Save as &Mail…"))),
      prove(namedAction(*this, "provePatch", tr("&Prove…"))),
      apply(namedAction(*this, "applyPatch", tr("&Apply…"), Qt::CTRL | Qt::Key_Return)),
      m_action(withName(new QComboBox, "action")),
      m_style(new QComboBox),
      m_reason(lineEditOf("reason", tr("Why; if empty, it quotes the failure"))),
      m_issue(lineEditOf("issue", tr("A link, which is added to the reason"))),
      m_listFile(lineEditOf("listFile", tr("Only if the repository has several, or none"))),
      m_overlay(lineEditOf("overlay", tr("A folder, for .patch files over upstream tests"))),
      m_flaky(new QCheckBox(tr("Fla&ky cells too"))),
      m_wider(withName(new QCheckBox(tr("Allow &wider edits")), "allowWider")),
      m_edits(withName(new QListWidget, "edits", tr("Edits"))),
      m_typingPause(new QTimer(this)),
      m_summary(new PlainLabel("summary")),
      m_notice(new NoticeBar("patchNotice")),
      m_tabs(new QTabWidget),
      m_preview(diffViewOf("preview", tr("Diff"))),
      m_blastRadius(linesViewOf("blastRadius", tr("Blast radius")))
{
    setObjectName("patch");
    m_flaky->setObjectName("includeFlaky");
    // In the order of PatchAction.
    m_action->addItems({tr("Skip red cells"), tr("Expect red cells to fail"),
                        tr("Remove skips and xfails"), tr("Bring op sets in line with the run"),
                        tr("Restore lost guards"), tr("Put tensors on the test's device")});
    m_style->addItem(tr("What each test already uses"), QString());
    for (const std::string& style : patchStyleNames())
        m_style->addItem(toQt(style), toQt(style));
    basket->setEmptyText(tr(
        "Empty. Select cells, clusters, findings or skips on the other pages, and press Ctrl+B."));
    basket->addAction(cellActions.showInMatrix);
    basket->setContextMenuPolicy(Qt::ActionsContextMenu);
    removeItems->setShortcutContext(Qt::WidgetShortcut);
    m_wider->setToolTip(tr("Write the edits that change more than the selected cells. Blast Radius "
                           "lists what else they reach."));
    addItemActions();
    layOut();

    m_typingPause->setSingleShot(true);
    m_typingPause->setInterval(250);
    connect(m_typingPause, &QTimer::timeout, this, &PatchPage::wishesChanged);
    for (QLineEdit* edit : {m_reason, m_issue, m_listFile, m_overlay})
        connect(edit, &QLineEdit::textEdited, this, &PatchPage::noteWish);
    for (QComboBox* chooser : {m_action, m_style})
        connect(chooser, &QComboBox::activated, this, &PatchPage::noteWish);
    for (QCheckBox* choice : {m_flaky, m_wider})
        connect(choice, &QCheckBox::clicked, this, &PatchPage::noteWish);
    connect(m_edits, &QListWidget::itemChanged, this, [this](const QListWidgetItem* edit) {
        const auto key = edit->data(Qt::UserRole).toString().toStdString();
        if (edit->checkState() == Qt::Unchecked)
            m_dropped.insert(key);
        else
            m_dropped.erase(key);
        noteWish();
    });
    connect(basket, &RecordView::selectedRecordsChanged, this, &Page::selectionChanged);
    connect(basket, &RecordView::activated, cellActions.showInMatrix, &QAction::trigger);
}

PatchOrder PatchPage::wishes() const
{
    return {.action = static_cast<PatchAction>(m_action->currentIndex()),
            .includesFlaky = m_flaky->isChecked(),
            .style = m_style->currentData().toString().toStdString(),
            .reason = m_reason->text().toStdString(),
            .issue = m_issue->text().trimmed().toStdString(),
            .listFile = m_listFile->text().trimmed().toStdString(),
            .overlay = m_overlay->text().trimmed().toStdString(),
            .dropped = m_dropped,
            .allowsWider = m_wider->isChecked()};
}

void PatchPage::setAction(PatchAction action)
{
    m_action->setCurrentIndex(raw(action));
    m_dropped.clear();
}

void PatchPage::setStyleName(const QString& style)
{
    m_style->setCurrentIndex(std::max(m_style->findData(style), 0));
}

void PatchPage::setReason(const QString& reason, const QString& issue)
{
    m_reason->setText(reason);
    m_issue->setText(issue);
}

void PatchPage::showWorking()
{
    m_summary->setHue(Hue::Grey);
    m_summary->setPlainText(tr("Writing the patch, and checking what it covers…"));
    allowDelivery(false, false);
}

void PatchPage::showPatch(const PatchPreview& patch, const ShownPatch& shown)
{
    const int scroll = m_preview->verticalScrollBar()->value();
    m_preview->setPlainText(shown.diff);
    m_preview->verticalScrollBar()->setValue(scroll);
    m_blastRadius->setPlainText(shown.blastRadius);
    m_summary->setHue(!patch.alsoHidden.empty() ? Hue::Red
                      : patch.isPartial()       ? Hue::Amber
                      : shown.diff.isEmpty()    ? Hue::Grey
                                                : Hue::Green);
    m_summary->setPlainText(shown.summary);
    m_notice->dismiss();
    m_notice->addWarnings(shown.warnings);

    const int current = m_edits->currentRow();
    m_edits->clear();
    for (const SingleEdit& one : patch.edits) {
        auto* edit = new QListWidgetItem(toQt(one.description + " (" + one.path + ")"));
        edit->setData(Qt::UserRole, toQt(one.key));
        edit->setToolTip(plainToolTip(edit->text()));
        edit->setCheckState(m_dropped.contains(one.key) ? Qt::Unchecked : Qt::Checked);
        m_edits->addItem(edit);
    }
    m_edits->setCurrentRow(current);
    allowDelivery(!shown.diff.isEmpty(), !patch.files.empty());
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

void PatchPage::addItemActions()
{
    auto* menu = new QMenu(this);
    const auto add = [&](const QString& name, const QString& text,
                         std::optional<PatchAction> action) {
        QAction* choice =
            menu->addAction(text, this, [this, action] { Q_EMIT itemActionChosen(action); });
        choice->setObjectName("itemAction-" + name);
    };
    for (int at = 0; at < m_action->count(); ++at)
        add(toQt(patchActionNames.at(static_cast<std::size_t>(at))), m_action->itemText(at),
            static_cast<PatchAction>(at));
    menu->addSeparator();
    add("default", tr("The default action"), std::nullopt);
    chooseItemAction->setMenu(menu);
    chooseItemAction->setToolTip(tr("What the patch does with the selected items"));
}

void PatchPage::layOut()
{
    m_edits->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_edits->setTextElideMode(Qt::ElideMiddle);
    m_edits->setUniformItemSizes(true);
    m_summary->setBold();
    m_tabs->setDocumentMode(true);
    m_tabs->addTab(tabOf({m_preview}), tr("Diff"));
    m_tabs->addTab(tabOf({m_blastRadius}), tr("Blast Radius"));

    auto* form = new QFormLayout;
    form->addRow(tr("Default act&ion"), m_action);
    form->addRow(tr("St&yle"), m_style);
    form->addRow(tr("&Reason"), m_reason);
    form->addRow(tr("Iss&ue"), m_issue);
    form->addRow(tr("&List file"), m_listFile);
    form->addRow(tr("&Overlay"), m_overlay);
    form->addRow(QString(), rowOf({m_flaky, m_wider, stretched()}));
    QBoxLayout* basketTools = rowOf({headingOf(tr("Basket")), stretched()});
    addButtons(*basketTools, {chooseItemAction, removeItems, emptyBasket});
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
    prove->setEnabled(ofFiles);
    apply->setEnabled(ofFiles);
}

} // namespace crosshatch
