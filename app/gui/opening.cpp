#include "app/gui/opening.h"

namespace crosshatch {
namespace {

constexpr int pollMilliseconds = 50;

} // namespace

Opening::Opening()
{
    connect(&m_job, &Job::failed, this, &Opening::failed);
    connect(&m_job, &Job::cancelled, this, &Opening::cancelled);
    connect(&m_poll, &QTimer::timeout, this, [this] {
        if (m_job.isRunning())
            Q_EMIT progressed(m_progress->done, m_progress->total);
        else
            m_poll.stop();
    });
}

void Opening::start(std::function<OpenRequest()> request, std::function<void(OpenedResults)> done)
{
    m_progress = std::make_shared<Progress>();
    m_poll.start(pollMilliseconds);
    m_job.start(
        [request = std::move(request), progress = m_progress](const std::stop_token& stop) {
            const auto note = [&](std::uintmax_t doneBytes, std::uintmax_t totalBytes) {
                progress->done = doneBytes;
                progress->total = totalBytes;
            };
            return openResults(request(), note, stop);
        },
        std::move(done));
}

} // namespace crosshatch
