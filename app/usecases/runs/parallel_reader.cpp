#include "app/usecases/runs/parallel_reader.h"

#include <utility>

namespace crosshatch {
namespace {

/// In results, which take about 100 bytes each while they wait.
/// It lets the other threads go on while one reads a large file or archive.
constexpr std::size_t heaviestQueues = 150'000;
/// For the file that is being taken, which must never wait for the others.
constexpr std::size_t heaviestFirstQueue = 30'000;

std::size_t weightOf(const Reading& reading)
{
    std::size_t weight = 10 + reading.exported.size() / 100;
    for (const Report& report : reading.reports)
        weight += report.records.size();
    return weight;
}

} // namespace

// oneTBB's pipeline gives one output for each input and limits their number. An archive gives many
// readings, and it is their weight that must be limited.
ParallelReader::ParallelReader(std::span<const BundleFile> files,
                               std::function<void(std::size_t)> onRead, std::stop_token stop)
    : m_files(files), m_onRead(std::move(onRead)), m_stop(std::move(stop))
{
    const std::size_t cores = std::max(1U, std::thread::hardware_concurrency());
    for (std::size_t count = std::min(cores, files.size()); count > 0; --count)
        m_threads.emplace_back([this](const std::stop_token& abandoned) { work(abandoned); });
}

std::optional<PreparedReading> ParallelReader::next()
{
    std::unique_lock lock(m_mutex);
    while (m_taken < m_files.size()) {
        m_changed.wait(lock, m_stop, [&] {
            return !m_queues.empty()
                   && (m_queues.front().isComplete || !m_queues.front().readings.empty());
        });
        throwIfStopped(m_stop);
        m_changed.notify_all();
        Queue& queue = m_queues.front();
        if (!queue.readings.empty()) {
            PreparedReading prepared = std::move(queue.readings.front());
            queue.readings.pop_front();
            queue.weight -= weightOf(prepared.reading);
            m_weight -= weightOf(prepared.reading);
            return prepared;
        }
        if (queue.thrown)
            std::rethrow_exception(queue.thrown);
        m_queues.pop_front();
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
        m_changed.wait(lock, abandoned, [&] { return m_weight < heaviestQueues; });
        const std::size_t begun = m_taken + m_queues.size();
        if (abandoned.stop_requested() || begun == m_files.size())
            return;
        const BundleFile& file = m_files[begun];
        Queue& queue = m_queues.emplace_back();
        lock.unlock();
        std::exception_ptr thrown;
        try {
            readBundleFile(file, onRead, [&](Reading reading) {
                deliver(file, queue, std::move(reading), abandoned);
            });
        } catch (...) {
            thrown = std::current_exception();
        }
        lock.lock();
        queue.thrown = thrown;
        queue.isComplete = true;
        m_changed.notify_all();
    }
}

void ParallelReader::deliver(const BundleFile& file, Queue& queue, Reading reading,
                             const std::stop_token& abandoned)
{
    PreparedReading prepared{&file, std::move(reading)};
    for (Report& report : prepared.reading.reports)
        prepared.details.push_back(encodeDetails(std::exchange(report.details, {})));
    std::unique_lock lock(m_mutex);
    m_changed.wait(lock, abandoned, [&] {
        return &queue == &m_queues.front() ? queue.weight < heaviestFirstQueue
                                           : m_weight < heaviestQueues;
    });
    throwIfStopped(abandoned);
    queue.weight += weightOf(prepared.reading);
    m_weight += weightOf(prepared.reading);
    queue.readings.push_back(std::move(prepared));
    m_changed.notify_all();
}

} // namespace crosshatch
