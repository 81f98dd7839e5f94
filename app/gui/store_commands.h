#pragma once

#include "app/gui/state/opener.h"

namespace crosshatch {

struct PruneRules;

/// Checks, backs up, prunes and rescues the user's store, even while the example is shown.
class StoreCommands : public QObject {
    Q_OBJECT
public:
    StoreCommands(Workbench& bench, Opener& opener, QWidget& window);

    const QList<QAction*>& actions() const { return m_actions; }

Q_SIGNALS:
    /// Good news that the user may want to read again.
    void reported(const QString& text);

private:
    void check();
    void backUp(const QString& folder);
    void askWhatToPrune();
    void askToPrune(const PruneRules& rules);
    void prune(const PruneRules& rules);
    void rescue(const QString& file);

    Workbench& m_bench;
    Opener& m_opener;
    QWidget& m_window;
    QList<QAction*> m_actions;
    Job m_working;
};

} // namespace crosshatch
