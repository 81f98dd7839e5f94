#include "models/domain/parallel.h"

#include <algorithm>
#include <atomic>
#include <exception>
#include <thread>
#include <vector>

namespace crosshatch {

// Not oneTBB: Debian's is not instrumented, so ThreadSanitizer could not check the callers.
void forEachInParallel(std::size_t count, const std::function<void(std::size_t)>& work)
{
    std::atomic<std::size_t> next = 0;
    std::vector<std::exception_ptr> thrown(count);
    const auto takeTurns = [&] {
        for (std::size_t at = next++; at < count; at = next++) {
            try {
                work(at);
            } catch (...) {
                thrown[at] = std::current_exception();
                next = count;
            }
        }
    };
    {
        static const std::size_t cores = std::thread::hardware_concurrency();
        std::vector<std::jthread> others;
        while (others.size() + 1 < std::min(cores, count))
            others.emplace_back(takeTurns);
        takeTurns();
    }
    for (const std::exception_ptr& exception : thrown) {
        if (exception)
            std::rethrow_exception(exception);
    }
}

std::size_t shareCountFor(std::size_t items, std::size_t perShare)
{
    return std::clamp<std::size_t>(items / perShare, 1,
                                   std::clamp(std::thread::hardware_concurrency(), 1U, 8U));
}

} // namespace crosshatch
