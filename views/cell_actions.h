#pragma once

#include <QAction>

#include <functional>

class QBoxLayout;

namespace crosshatch {

/// What can be done with the selected cells, the same on every page. The window sees to them.
class CellActions : public QObject {
    Q_OBJECT
public:
    CellActions();

    /// With separators, for a menu.
    QList<QAction*> all() const { return m_all; }
    /// Gives a list or table its context menu, and the keys that work only there.
    void offerIn(QWidget& view) const;

    QAction* showInMatrix;
    QAction* compare;
    QAction* note;
    QAction* collect;
    QAction* skip;
    QAction* expectFailure;
    QAction* tryWithout;
    QAction* copyText;
    QAction* copyMarkdown;
    QAction* copyIds;
    QAction* copyCommand;

private:
    QAction* add(const char* name, const QString& text, const QKeySequence& keys,
                 const QString& tip = {});
    void addSeparator();

    QList<QAction*> m_all;
};

QAction* namedAction(QWidget& owner, const char* name, const QString& text,
                     const QKeySequence& keys = {}, const std::function<void()>& act = {});
void addButtons(QBoxLayout& layout, const QList<QAction*>& actions);

} // namespace crosshatch
