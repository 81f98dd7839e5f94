#include "models/items/job.h"

#include "models/domain/error.h"

#include <QFutureWatcher>
#include <QThreadPool>
#include <QtConcurrentRun>

namespace crosshatch {

Job::Job(QThreadPool* pool) : m_pool(pool ? pool : QThreadPool::globalInstance()) {}

Job::~Job()
{
    abandon();
}

void Job::abandon()
{
    std::exchange(m_stop, {}).request_stop();
    delete std::exchange(m_watcher, nullptr);
}

void Job::startErased(std::function<Delivery(const std::stop_token&)> work)
{
    abandon();
    // Not QFuture::then(this, ...): in Qt 6.4 it aborts if we are destroyed first.
    auto* watcher = new QFutureWatcher<Delivery>(this);
    m_watcher = watcher;
    connect(watcher, &QFutureWatcherBase::finished, this, [this, watcher] {
        std::exchange(m_watcher, nullptr)->deleteLater();
        watcher->result()();
    });
    watcher->setFuture(QtConcurrent::run(
        m_pool, [this, work = std::move(work), stop = m_stop.get_token()]() -> Delivery {
            try {
                throwIfStopped(stop);
                return work(stop);
            } catch (const Cancelled&) {
                return [this] { Q_EMIT cancelled(); };
            } catch (const std::exception& error) {
                return
                    [this, message = QString::fromUtf8(error.what())] { Q_EMIT failed(message); };
            }
        }));
}

} // namespace crosshatch
