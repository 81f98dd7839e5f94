#pragma once

#include <QObject>

#include <functional>
#include <memory>
#include <stop_token>

class QThreadPool;

namespace crosshatch {

/// Runs work off the GUI thread. Starting again abandons the work before: the latest request wins.
class Job : public QObject {
    Q_OBJECT
public:
    /// A pool of one thread makes the jobs that share it take turns.
    explicit Job(QThreadPool* pool = nullptr);
    ~Job() override;

    /// `work` takes a stop token, and must own all that it uses. `done` gets its result on the
    /// GUI thread.
    template <typename Work, typename Done>
    void start(Work work, Done done)
    {
        startErased([work = std::move(work),
                     done = std::move(done)](const std::stop_token& stop) -> Delivery {
            auto result = std::make_shared<decltype(work(stop))>(work(stop));
            return [done, result] { done(std::move(*result)); };
        });
    }

    /// Asks the work to stop. If it is too late for that, its result still arrives.
    void cancel() { m_stop.request_stop(); }
    /// Asks the work to stop, and drops whatever comes of it.
    void abandon();
    bool isRunning() const { return m_watcher != nullptr; }

Q_SIGNALS:
    void failed(const QString& message);
    void cancelled();
    /// In any way, before its result is delivered.
    void ended();

private:
    using Delivery = std::function<void()>;

    void startErased(std::function<Delivery(const std::stop_token&)> work);

    QThreadPool* m_pool;
    QObject* m_watcher = nullptr;
    std::stop_source m_stop;
};

} // namespace crosshatch
