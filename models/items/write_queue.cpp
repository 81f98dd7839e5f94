#include "models/items/write_queue.h"

#include <optional>

namespace crosshatch {

WriteQueue::WriteQueue()
{
    m_thread.setMaxThreadCount(1);
}

WriteQueue::~WriteQueue()
{
    m_stop.request_stop();
    m_thread.waitForDone();
}

void WriteQueue::add(Write write, std::function<void()> done)
{
    ++m_waiting;
    m_thread.start(
        [this, write = std::move(write), done = std::move(done), stop = m_stop.get_token()] {
            std::optional<QString> failure;
            try {
                write(stop);
            } catch (const std::exception& error) {
                failure = QString::fromUtf8(error.what());
            }
            const auto finish = [this, done, failure] {
                --m_waiting;
                if (failure)
                    Q_EMIT failed(*failure);
                else if (done)
                    done();
                if (isEmpty())
                    Q_EMIT emptied();
            };
            QMetaObject::invokeMethod(this, finish, Qt::QueuedConnection);
        });
}

} // namespace crosshatch
