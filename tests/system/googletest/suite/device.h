#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <string>

inline bool isOn(const std::string& device)
{
    return device == std::getenv("TEST_DEVICE");
}

#define SKIP_ON(device)                                                                            \
    do {                                                                                           \
        if (isOn(device)) /* not ported */                                                         \
            GTEST_SKIP() << "not on " << (device);                                                 \
    } while (0)

class NeedsGpu : public testing::Test {
protected:
    void SetUp() override
    {
        if (isOn("cpu"))
            GTEST_SKIP() << "no GPU";
    }
};

inline void requireQueue()
{
    if (isOn("cuda"))
        GTEST_SKIP();
}
