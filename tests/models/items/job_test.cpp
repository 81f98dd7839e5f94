#include "models/domain/error.h"
#include "models/items/job.h"
#include "tests/models/items/eventually.h"

#include <gtest/gtest.h>

#include <QThreadPool>
#include <thread>

namespace crosshatch {
namespace {

int workUntilStopped(const std::stop_token& stop)
{
    for (;; std::this_thread::yield())
        throwIfStopped(stop);
}

TEST(Job, TurnsAnErrorIntoASignal)
{
    Job job;
    std::string failure;
    QObject::connect(&job, &Job::failed,
                     [&](const QString& text) { failure = text.toStdString(); });

    job.start([](const std::stop_token&) -> int { throw Error("a.xml", "bad"); },
              [](int) { FAIL(); });

    ASSERT_TRUE(eventually([&] { return !job.isRunning(); }));
    EXPECT_EQ(failure, "a.xml: bad");
}

TEST(Job, SaysWhenItWasCancelled)
{
    Job job;
    bool cancelled = false;
    QObject::connect(&job, &Job::cancelled, [&] { cancelled = true; });
    job.start(workUntilStopped, [](int) { FAIL(); });

    job.cancel();

    EXPECT_TRUE(eventually([&] { return cancelled; }));
}

TEST(Job, StopsItsWorkWhenItIsDestroyed)
{
    QThreadPool pool;
    Job(&pool).start(workUntilStopped, [](int) { FAIL(); });

    EXPECT_TRUE(eventually([&] { return pool.waitForDone(0); }));
}

} // namespace
} // namespace crosshatch
