#include "models/items/progress_meter.h"

#include "models/items/job.h"

#include <atomic>

namespace crosshatch {

struct ProgressMeter::Reading {
    std::atomic<std::uintmax_t> done;
    std::atomic<std::uintmax_t> total;
};

ProgressMeter::ProgressMeter(const Job& job)
{
    m_poll.setInterval(50);
    connect(&m_poll, &QTimer::timeout, this, [this, &job] {
        if (job.isRunning())
            Q_EMIT progressed(m_reading->done, m_reading->total);
        else
            m_poll.stop();
    });
}

ProgressMeter::Report ProgressMeter::newReport()
{
    m_reading = std::make_shared<Reading>();
    m_poll.start();
    return [reading = m_reading](std::uintmax_t done, std::uintmax_t total) {
        reading->done.store(done, std::memory_order_relaxed);
        reading->total.store(total, std::memory_order_relaxed);
    };
}

} // namespace crosshatch
