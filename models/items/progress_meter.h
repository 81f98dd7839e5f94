#pragma once

#include <QTimer>

#include <cstdint>
#include <memory>

namespace crosshatch {

class Job;

/// Carries a job's progress to the GUI thread. It polls, so that fast work cannot flood the queue.
class ProgressMeter : public QObject {
    Q_OBJECT
public:
    struct Reading;
    /// For any thread.
    struct Report {
        std::shared_ptr<Reading> reading;

        void operator()(std::uintmax_t done, std::uintmax_t total,
                        const QString& activity = {}) const;
    };

    explicit ProgressMeter(const Job& job);

    /// For the work that the job is about to start. Earlier ones are no longer heard.
    Report newReport();

Q_SIGNALS:
    void progressed(std::uintmax_t done, std::uintmax_t total, const QString& activity);

private:
    std::shared_ptr<Reading> m_reading;
    QTimer m_poll;
};

} // namespace crosshatch
