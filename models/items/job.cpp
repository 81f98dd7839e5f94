#include "models/items/job.h"

#include "models/domain/error.h"

#include <QFutureWatcher>
#include <QThreadPool>
#include <QtConcurrentRun>

namespace crosshatch {

namespace {

QThreadPool* sharedPool()
{
    // More threads than cores, or a filter would wait behind pages that take a minute to fill.
    constexpr int leastThreads = 12;
    QThreadPool* pool = QThreadPool::globalInstance();
    pool->setMaxThreadCount(std::max(pool->maxThreadCount(), leastThreads));
    return pool;
}

} // namespace

Job::Job(QThreadPool* pool) : m_pool(pool ? pool : sharedPool()) {}

Job::~Job()
{
    abandon();
}

void Job::abandon()
{
    std::exchange(m_stop, {}).request_stop();
    if (const std::unique_ptr<QObject> watcher{std::exchange(m_watcher, nullptr)})
        Q_EMIT ended();
}

void Job::startErased(std::function<Delivery(const std::stop_token&)> work)
{
    abandon();
    // Not QFuture::then(this, ...): in Qt 6.4 it aborts if we are destroyed first.
    auto* watcher = new QFutureWatcher<void>(this);
    m_watcher = watcher;
    // Not the future's result, whose store works only with the standard library of Qt's own build.
    const auto delivery = std::make_shared<Delivery>();
    connect(watcher, &QFutureWatcherBase::finished, this, [this, delivery] {
        std::exchange(m_watcher, nullptr)->deleteLater();
        Q_EMIT ended();
        std::exchange(*delivery, {})();
    });
    watcher->setFuture(QtConcurrent::run(
        m_pool, [this, delivery, work = std::move(work), stop = m_stop.get_token()] {
            try {
                throwIfStopped(stop);
                *delivery = work(stop);
            } catch (const Cancelled&) {
                *delivery = [this] { Q_EMIT cancelled(); };
            } catch (const std::exception& error) {
                *delivery = [this, message = QString::fromUtf8(error.what())] {
                    Q_EMIT failed(message);
                };
            }
        }));
}

} // namespace crosshatch
