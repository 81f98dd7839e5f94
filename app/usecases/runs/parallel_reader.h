#pragma once

#include "importers/results/bundle.h"
#include "models/store/blob_codec.h"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace crosshatch {

struct PreparedReading {
    const BundleFile* file = nullptr;
    Reading reading;
    /// The tracebacks of each of its reports, which no longer hold them.
    std::vector<std::vector<DetailBlock>> details;
};

/// Reads files on all cores and hands them over in order, never far ahead of the one who takes
/// them.
class ParallelReader {
public:
    /// `onRead` hears the size of each block, on the reading threads.
    ParallelReader(std::span<const BundleFile> files, std::function<void(std::size_t)> onRead,
                   std::stop_token stop);

    /// An archive gives one for each file in it. Throws Cancelled after a stop.
    std::optional<PreparedReading> next();

private:
    /// What has been read of one file and not yet taken.
    struct Queue {
        std::deque<PreparedReading> readings;
        std::size_t weight = 0;
        bool isComplete = false;
        std::exception_ptr thrown;
    };

    void work(const std::stop_token& abandoned);
    void deliver(const BundleFile& file, Queue& queue, Reading reading,
                 const std::stop_token& abandoned);

    std::span<const BundleFile> m_files;
    std::function<void(std::size_t)> m_onRead;
    std::stop_token m_stop;
    /// Of the files that have been begun, from the one at m_taken on.
    std::deque<Queue> m_queues;
    /// Of all queues.
    std::size_t m_weight = 0;
    std::mutex m_mutex;
    std::condition_variable_any m_changed;
    std::size_t m_taken = 0;
    /// Last, so that they end before what they use.
    std::vector<std::jthread> m_threads;
};

} // namespace crosshatch
