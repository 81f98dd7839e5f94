#pragma once

#include "importers/results/bundle.h"
#include "models/store/blob_codec.h"

#include <condition_variable>
#include <future>
#include <mutex>
#include <thread>

namespace crosshatch {

struct PreparedReport {
    ReadResult result;
    std::vector<DetailBlock> details;
};

/// Reads files on all cores and hands them over in order, never far ahead of the one who takes
/// them.
class ParallelReader {
public:
    /// `onRead` hears the size of each block, on the reading threads.
    ParallelReader(std::span<const BundleFile> files, std::function<void(std::size_t)> onRead,
                   std::stop_token stop);

    /// To be called once for each file. Throws Cancelled after a stop.
    PreparedReport next();

private:
    void work(const std::stop_token& abandoned);

    std::span<const BundleFile> m_files;
    std::function<void(std::size_t)> m_onRead;
    std::stop_token m_stop;
    std::vector<std::promise<PreparedReport>> m_results;
    std::size_t m_lead;
    std::mutex m_mutex;
    std::condition_variable_any m_roomMade;
    std::size_t m_started = 0;
    std::size_t m_taken = 0;
    /// Last, so that they end before what they use.
    std::vector<std::jthread> m_threads;
};

} // namespace crosshatch
