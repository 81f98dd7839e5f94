#pragma once

#include <QTimer>

#include <functional>
#include <memory>

namespace crosshatch {

class Job;

/// Carries a job's progress to the GUI thread. It polls, so that fast work cannot flood the queue.
class ProgressMeter : public QObject {
    Q_OBJECT
public:
    using Report = std::function<void(std::uintmax_t done, std::uintmax_t total)>;

    explicit ProgressMeter(const Job& job);

    /// For the work that the job is about to start. Earlier ones are no longer heard.
    Report newReport();

Q_SIGNALS:
    void progressed(std::uintmax_t done, std::uintmax_t total);

private:
    struct Reading;

    std::shared_ptr<Reading> m_reading;
    QTimer m_poll;
};

} // namespace crosshatch
