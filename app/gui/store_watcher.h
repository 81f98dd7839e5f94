#pragma once

#include "app/gui/state/workbench.h"

namespace crosshatch {

class Opener;
class StoreWatch;

/// Brings in the runs and notes that other programs put into the open store.
class StoreWatcher : public QObject {
    Q_OBJECT
public:
    StoreWatcher(Workbench& bench, const Opener& opener);
    ~StoreWatcher() override;

Q_SIGNALS:
    /// The store is being waited for, or was upgraded.
    void noticed(const QString& notice);

private:
    void restart();
    void poll();
    void showRuns(std::vector<RunInfo> runs);

    Workbench& m_bench;
    const Opener& m_opener;
    /// Null until the first poll.
    std::shared_ptr<StoreWatch> m_watch;
    QTimer m_timer;
    Job m_polling;
};

} // namespace crosshatch
