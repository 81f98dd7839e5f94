#pragma once

#include "app/workspace/open_results.h"
#include "models/items/job.h"

#include <QTimer>

namespace crosshatch {

/// Imports and loads results in the background, and reports how far it is.
class Opening : public QObject {
    Q_OBJECT
public:
    Opening();

    /// `request` is asked for on the worker's thread, since preparing one may take file work.
    void start(std::function<OpenRequest()> request, std::function<void(OpenedResults)> done);
    void cancel() { m_job.cancel(); }

Q_SIGNALS:
    void progressed(std::uintmax_t doneBytes, std::uintmax_t totalBytes);
    void failed(const QString& message);
    void cancelled();

private:
    struct Progress {
        std::atomic<std::uintmax_t> done;
        std::atomic<std::uintmax_t> total;
    };

    /// Polled, so that a fast import cannot flood the event queue.
    std::shared_ptr<Progress> m_progress;
    QTimer m_poll;
    Job m_job;
};

} // namespace crosshatch
