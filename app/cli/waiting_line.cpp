#include "app/cli/waiting_line.h"

#include <condition_variable>

namespace crosshatch {

WaitingLine::WaitingLine(const Console& console, std::chrono::milliseconds step)
    : m_onOutput(*this, console.out), m_onError(*this, console.err)
{
    m_counter = std::jthread([terminal = console.err.rdbuf(), step](const std::stop_token& stop) {
        std::ostream untied(terminal);
        const Console own{untied, untied, true};
        StatusLine line(own);
        std::mutex mutex;
        std::unique_lock lock(mutex);
        std::condition_variable_any wake;
        const auto isStopped = [&] { return stop.stop_requested(); };
        for (int steps = 1; !wake.wait_for(lock, stop, step, isStopped); ++steps)
            line.show("Working for " + std::to_string(steps) + " s; Ctrl-C stops it");
    });
}

void WaitingLine::end()
{
    std::call_once(m_ended, [this] { m_counter = {}; });
}

WaitingLine::Tripwire::Tripwire(WaitingLine& line, std::ostream& watched)
    : m_line(line), m_watched(watched), m_tiedBefore(watched.tie(&m_stream))
{
}

int WaitingLine::Tripwire::sync()
{
    m_line.end();
    if (m_tiedBefore)
        m_tiedBefore->flush();
    return 0;
}

} // namespace crosshatch
