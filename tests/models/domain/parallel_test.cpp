#include "models/domain/parallel.h"

#include <gtest/gtest.h>

#include <stdexcept>

namespace crosshatch {
namespace {

TEST(ForEachInParallel, VisitsEveryNumberOnce)
{
    for (const std::size_t count : {0, 1, 1000}) {
        std::vector<int> visits(count);
        forEachInParallel(count, [&](std::size_t at) { ++visits.at(at); });
        EXPECT_EQ(visits, std::vector(count, 1));
    }
}

TEST(ForEachInParallel, ThrowsWhatALoopWouldHave)
{
    try {
        forEachInParallel(1000, [](std::size_t at) {
            if (at >= 500)
                throw std::runtime_error(std::to_string(at));
        });
        FAIL();
    } catch (const std::runtime_error& error) {
        EXPECT_STREQ(error.what(), "500");
    }
}

} // namespace
} // namespace crosshatch
