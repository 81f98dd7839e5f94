#pragma once

#include <QObject>

#include <QThreadPool>

#include <functional>
#include <stop_token>

namespace crosshatch {

/// Makes changes off the GUI thread, in order. Unlike a Job, it drops none for a later one.
class WriteQueue : public QObject {
    Q_OBJECT
public:
    using Write = std::function<void(const std::stop_token&)>;

    WriteQueue();
    /// Still makes the remaining changes, but they no longer wait for other programs.
    ~WriteQueue() override;

    /// `write` must own all that it uses. `done` follows on the GUI thread, unless it failed.
    void add(Write write, std::function<void()> done = {});
    bool isEmpty() const { return m_waiting == 0; }

Q_SIGNALS:
    void failed(const QString& message);
    void emptied();

private:
    QThreadPool m_thread;
    std::stop_source m_stop;
    std::size_t m_waiting = 0;
};

} // namespace crosshatch
