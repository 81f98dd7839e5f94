#include "app/workspace/parallel_reader.h"

#include <utility>

namespace crosshatch {

ParallelReader::ParallelReader(std::span<const BundleFile> files,
                               std::function<void(std::size_t)> onRead, std::stop_token stop)
    : m_files(files),
      m_onRead(std::move(onRead)),
      m_stop(std::move(stop)),
      m_results(files.size()),
      m_lead(2 * std::max(1U, std::thread::hardware_concurrency()))
{
    for (std::size_t count = std::min(m_lead / 2, files.size()); count > 0; --count)
        m_threads.emplace_back([this](const std::stop_token& abandoned) { work(abandoned); });
}

PreparedReport ParallelReader::next()
{
    throwIfStopped(m_stop);
    PreparedReport prepared = m_results[m_taken].get_future().get();
    const std::lock_guard lock(m_mutex);
    ++m_taken;
    m_roomMade.notify_all();
    return prepared;
}

void ParallelReader::work(const std::stop_token& abandoned)
{
    const auto onRead = [&](std::size_t bytes) {
        throwIfStopped(m_stop);
        throwIfStopped(abandoned);
        m_onRead(bytes);
    };
    for (;;) {
        std::unique_lock lock(m_mutex);
        m_roomMade.wait(lock, abandoned, [&] { return m_started < m_taken + m_lead; });
        if (abandoned.stop_requested() || m_started == m_files.size())
            return;
        const std::size_t index = m_started++;
        lock.unlock();
        try {
            PreparedReport prepared{readBundleFile(m_files[index], onRead)};
            if (auto& report = prepared.result.report)
                prepared.details = encodeDetails(std::exchange(report->details, {}));
            m_results[index].set_value(std::move(prepared));
        } catch (...) {
            m_results[index].set_exception(std::current_exception());
        }
    }
}

} // namespace crosshatch
