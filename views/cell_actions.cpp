#include "views/cell_actions.h"

#include <QBoxLayout>
#include <QToolButton>

namespace crosshatch {

CellActions::CellActions()
{
    showInMatrix = add("showInMatrix", tr("Show in &Matrix"), Qt::CTRL | Qt::Key_M,
                       tr("Show exactly these cells"));
    compare = add(
        "compare", tr("Com&pare…"), Qt::CTRL | Qt::Key_D,
        tr("Put this cell beside the base or another device, or two selected cells side by side"));
    note = add("editNote", tr("&Note…"), Qt::CTRL | Qt::Key_N,
               tr("Give these cells a status, an owner or a comment"));
    addSeparator();
    collect =
        add("collect", tr("Add to &Basket"), Qt::CTRL | Qt::Key_B, tr("Keep these for a patch"));
    skip = add("skip", tr("&Skip…"), Qt::CTRL | Qt::Key_K,
               tr("Write a patch that skips these red cells"));
    expectFailure = add("expectFailure", tr("&Expect Failure…"), Qt::CTRL | Qt::Key_E,
                        tr("Write a patch that expects these red cells to fail"));
    tryWithout = add("tryWithout", tr("Try &Without…"), Qt::CTRL | Qt::Key_T,
                     tr("Run these skipped cells without their skips"));
    addSeparator();
    copyText = add("copyText", tr("&Copy as Text"), QKeySequence::Copy);
    // Elsewhere these keys copy the selected text.
    copyText->setShortcutContext(Qt::WidgetShortcut);
    copyMarkdown = add("copyMarkdown", tr("Copy as Mark&down"), Qt::CTRL | Qt::SHIFT | Qt::Key_C);
    copyIds = add("copyIds", tr("Copy Node &Ids"), Qt::CTRL | Qt::Key_I);
    copyCommand = add("copyCommand", tr("Copy Command to &Rerun"), Qt::CTRL | Qt::Key_R);
}

void CellActions::offerIn(QWidget& view) const
{
    view.addActions(m_all);
    view.setContextMenuPolicy(Qt::ActionsContextMenu);
}

QAction* CellActions::add(const char* name, const QString& text, const QKeySequence& keys,
                          const QString& tip)
{
    auto* action = new QAction(text, this);
    action->setObjectName(name);
    action->setShortcut(keys);
    action->setToolTip(
        tr("%1 (%2)").arg(tip.isEmpty() ? action->iconText() : tip, keys.toString()));
    m_all << action;
    return action;
}

void CellActions::addSeparator()
{
    m_all << new QAction(this);
    m_all.back()->setSeparator(true);
}

QAction* namedAction(QWidget& owner, const char* name, const QString& text,
                     const QKeySequence& keys, const std::function<void()>& act)
{
    QAction* action = owner.addAction(text, keys);
    action->setObjectName(name);
    if (act)
        QObject::connect(action, &QAction::triggered, &owner, act);
    return action;
}

void addButtons(QBoxLayout& layout, const QList<QAction*>& actions)
{
    for (QAction* action : actions) {
        auto* button = new QToolButton;
        button->setDefaultAction(action);
        button->setPopupMode(QToolButton::InstantPopup);
        // The same actions have keys, and a click should leave the focus on the selection.
        button->setFocusPolicy(action->shortcut().isEmpty() ? Qt::TabFocus : Qt::NoFocus);
        layout.addWidget(button);
    }
}

} // namespace crosshatch
