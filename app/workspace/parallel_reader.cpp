#include "app/workspace/parallel_reader.h"

#include <utility>

namespace crosshatch {
namespace {

/// In results, which take about 100 bytes each while they wait.
constexpr std::size_t heaviestQueue = 60'000;

std::size_t weightOf(const Reading& reading)
{
    std::size_t weight = 10 + reading.exported.size() / 100;
    for (const Report& report : reading.reports)
        weight += report.records.size();
    return weight;
}

} // namespace

ParallelReader::ParallelReader(std::span<const BundleFile> files,
                               std::function<void(std::size_t)> onRead, std::stop_token stop)
    : m_files(files),
      m_onRead(std::move(onRead)),
      m_stop(std::move(stop)),
      m_lead(2 * std::max(1U, std::thread::hardware_concurrency())),
      m_queues(m_lead)
{
    for (std::size_t count = std::min(m_lead / 2, files.size()); count > 0; --count)
        m_threads.emplace_back([this](const std::stop_token& abandoned) { work(abandoned); });
}

std::optional<PreparedReading> ParallelReader::next()
{
    std::unique_lock lock(m_mutex);
    while (m_taken < m_files.size()) {
        Queue& queue = m_queues[m_taken % m_lead];
        m_changed.wait(lock, m_stop, [&] { return queue.isComplete || !queue.readings.empty(); });
        throwIfStopped(m_stop);
        m_changed.notify_all();
        if (!queue.readings.empty()) {
            PreparedReading prepared = std::move(queue.readings.front());
            queue.readings.pop_front();
            queue.weight -= weightOf(prepared.reading);
            return prepared;
        }
        if (queue.thrown)
            std::rethrow_exception(queue.thrown);
        queue.isComplete = false;
        ++m_taken;
    }
    return std::nullopt;
}

void ParallelReader::work(const std::stop_token& abandoned)
{
    const auto onRead = [&](std::size_t bytes) {
        throwIfStopped(m_stop);
        throwIfStopped(abandoned);
        if (bytes > 0)
            m_onRead(bytes);
    };
    std::unique_lock lock(m_mutex);
    for (;;) {
        m_changed.wait(lock, abandoned, [&] { return m_started < m_taken + m_lead; });
        if (abandoned.stop_requested() || m_started == m_files.size())
            return;
        const std::size_t file = m_started++;
        lock.unlock();
        std::exception_ptr thrown;
        try {
            readBundleFile(m_files[file], onRead,
                           [&](Reading reading) { deliver(file, std::move(reading), abandoned); });
        } catch (...) {
            thrown = std::current_exception();
        }
        lock.lock();
        m_queues[file % m_lead].thrown = thrown;
        m_queues[file % m_lead].isComplete = true;
        m_changed.notify_all();
    }
}

void ParallelReader::deliver(std::size_t file, Reading reading, const std::stop_token& abandoned)
{
    PreparedReading prepared{&m_files[file], std::move(reading)};
    for (Report& report : prepared.reading.reports)
        prepared.details.push_back(encodeDetails(std::exchange(report.details, {})));
    Queue& queue = m_queues[file % m_lead];
    std::unique_lock lock(m_mutex);
    m_changed.wait(lock, abandoned, [&] { return queue.weight < heaviestQueue; });
    throwIfStopped(abandoned);
    queue.weight += weightOf(prepared.reading);
    queue.readings.push_back(std::move(prepared));
    m_changed.notify_all();
}

} // namespace crosshatch
