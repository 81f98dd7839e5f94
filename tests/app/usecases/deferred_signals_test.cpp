#include "models/files/deferred_signals.h"

#include <gtest/gtest.h>

#include <atomic>
#include <csignal>
#include <thread>

namespace crosshatch {
namespace {

std::atomic<int> terminations;

TEST(DeferringSignals, OneThatAnotherThreadTakesWaitsForTheLastDeferral)
{
    const auto usual = std::signal(SIGTERM, [](int) { ++terminations; });
    {
        const DeferredSignals outer;
        {
            const DeferredSignals inner;
            std::thread([] { std::raise(SIGTERM); }).join();
        }
        EXPECT_EQ(terminations, 0);
    }
    // Any thread of the process may take it now.
    while (terminations == 0)
        std::this_thread::yield();
    EXPECT_EQ(terminations, 1);
    std::signal(SIGTERM, usual);
}

} // namespace
} // namespace crosshatch
