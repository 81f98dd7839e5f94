#include "models/items/progress_meter.h"

#include "models/items/job.h"

#include <mutex>

namespace crosshatch {

struct ProgressMeter::Reading {
    std::mutex mutex;
    std::tuple<std::uintmax_t, std::uintmax_t, QString> latest;
};

void ProgressMeter::Report::operator()(std::uintmax_t done, std::uintmax_t total,
                                       const QString& activity) const
{
    const std::scoped_lock lock(reading->mutex);
    reading->latest = {done, total, activity};
}

ProgressMeter::ProgressMeter(const Job& job)
{
    m_poll.setInterval(50);
    connect(&m_poll, &QTimer::timeout, this, [this, &job] {
        if (!job.isRunning())
            return m_poll.stop();
        std::unique_lock lock(m_reading->mutex);
        const auto [done, total, activity] = m_reading->latest;
        lock.unlock();
        Q_EMIT progressed(done, total, activity);
    });
}

ProgressMeter::Report ProgressMeter::newReport()
{
    m_reading = std::make_shared<Reading>();
    m_poll.start();
    return {m_reading};
}

} // namespace crosshatch
