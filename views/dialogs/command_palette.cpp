#include "views/dialogs/command_palette.h"

#include "views/parts/layouts.h"

#include <QAbstractButton>
#include <QDialog>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMenuBar>
#include <QPointer>
#include <QSet>
#include <QTreeWidget>

#include <algorithm>
#include <tuple>
#include <utility>
#include <vector>

namespace crosshatch {
namespace {

struct PaletteCommand {
    QString name;
    /// The menus that lead to it.
    QString place;
    QString keys;
    bool isEnabled = false;
    /// An action or a button.
    QPointer<QObject> target;
};

QString withoutMnemonic(QString text)
{
    for (qsizetype at = text.indexOf('&'); at >= 0; at = text.indexOf('&', at + 1))
        text.remove(at, 1);
    return text;
}

class CommandCollector {
public:
    void addActions(const QList<QAction*>& actions, const QString& place, bool isEnabled = true)
    {
        for (QAction* action : actions) {
            if (action->text().isEmpty() || !action->isVisible() || m_seen.contains(action))
                continue;
            m_seen.insert(action);
            const auto name = withoutMnemonic(action->text());
            if (QMenu* menu = action->menu()) {
                // Some fill themselves only then.
                Q_EMIT menu->aboutToShow();
                addActions(menu->actions(), place.isEmpty() ? name : place + " › " + name,
                           isEnabled && action->isEnabled());
            } else {
                commands.push_back({name, place, action->shortcut().toString(),
                                    isEnabled && action->isEnabled(), action});
            }
        }
    }

    void addPage(QWidget& page)
    {
        const auto place = QObject::tr("This page");
        for (QWidget* widget : page.findChildren<QWidget*>()) {
            if (!widget->isVisible() || widget->window() != page.window())
                continue;
            addActions(widget->actions(), place);
            auto* button = qobject_cast<QAbstractButton*>(widget);
            if (button && button->actions().isEmpty() && !button->text().isEmpty())
                commands.push_back(
                    {withoutMnemonic(button->text()), place, {}, button->isEnabled(), button});
        }
    }

    std::vector<PaletteCommand> commands;

private:
    QSet<const QAction*> m_seen;
};

class CommandPalette : public QDialog {
public:
    CommandPalette(QWidget* parent, std::vector<PaletteCommand> commands)
        : QDialog(parent),
          m_commands(std::move(commands)),
          m_search(withName(new QLineEdit, "commandSearch", tr("Command"))),
          m_list(withName(new QTreeWidget, "commands", tr("Commands")))
    {
        setWindowTitle(tr("Commands"));
        setAttribute(Qt::WA_DeleteOnClose);
        m_search->setPlaceholderText(tr("Type a few words of a command"));
        m_list->setColumnCount(3);
        m_list->setHeaderHidden(true);
        m_list->setRootIsDecorated(false);
        m_list->setFocusPolicy(Qt::NoFocus);
        m_list->header()->setStretchLastSection(false);
        m_list->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
        m_list->header()->setSectionResizeMode(0, QHeaderView::Stretch);
        setLayout(pageOf({m_search, stretched(m_list)}));
        resize(46 * fontMetrics().height(), 28 * fontMetrics().height());
        connect(m_search, &QLineEdit::textChanged, this, &CommandPalette::listMatches);
        connect(m_search, &QLineEdit::returnPressed, this, [this] { run(m_list->currentItem()); });
        connect(m_list, &QTreeWidget::itemClicked, this, &CommandPalette::run);
        listMatches();
    }

protected:
    void keyPressEvent(QKeyEvent* event) override
    {
        const int key = event->key();
        if (key != Qt::Key_Up && key != Qt::Key_Down)
            return QDialog::keyPressEvent(event);
        const int row =
            m_list->indexOfTopLevelItem(m_list->currentItem()) + (key == Qt::Key_Up ? -1 : 1);
        if (QTreeWidgetItem* item = m_list->topLevelItem(row); item && !item->isDisabled())
            m_list->setCurrentItem(item);
    }

private:
    void listMatches()
    {
        const auto typed = m_search->text().simplified();
        std::vector<std::size_t> matches;
        for (std::size_t at = 0; at < m_commands.size(); ++at) {
            const auto text = m_commands[at].name + ' ' + m_commands[at].place;
            if (std::ranges::all_of(typed.split(' '), [&](const QString& word) {
                    return text.contains(word, Qt::CaseInsensitive);
                }))
                matches.push_back(at);
        }
        std::ranges::stable_sort(matches, {}, [&](std::size_t at) {
            const QString& name = m_commands[at].name;
            return std::tuple(!m_commands[at].isEnabled,
                              !name.startsWith(typed, Qt::CaseInsensitive),
                              !name.contains(typed, Qt::CaseInsensitive));
        });
        m_list->clear();
        for (const std::size_t at : matches) {
            const PaletteCommand& command = m_commands[at];
            auto* item = new QTreeWidgetItem(m_list, {command.name, command.place, command.keys});
            item->setData(0, Qt::UserRole, static_cast<qulonglong>(at));
            item->setDisabled(!command.isEnabled);
        }
        if (!matches.empty() && m_commands[matches.front()].isEnabled)
            m_list->setCurrentItem(m_list->topLevelItem(0));
    }

    void run(const QTreeWidgetItem* item)
    {
        QObject* target = item && !item->isDisabled()
                              ? m_commands[item->data(0, Qt::UserRole).toULongLong()].target.data()
                              : nullptr;
        if (!target)
            return;
        accept();
        // Once this dialog has given the focus back.
        QMetaObject::invokeMethod(target, qobject_cast<QAction*>(target) ? "trigger" : "click",
                                  Qt::QueuedConnection);
    }

    std::vector<PaletteCommand> m_commands;
    QLineEdit* m_search;
    QTreeWidget* m_list;
};

} // namespace

void openCommandPalette(QMenuBar& menus, QWidget& page)
{
    CommandCollector collector;
    collector.addActions(menus.actions(), {});
    collector.addPage(page);
    (new CommandPalette(page.window(), std::move(collector.commands)))->open();
}

} // namespace crosshatch
