#include "device.h"

TEST(Ops, WrongOnCuda) { EXPECT_FALSE(isOn("cuda")); }

// Overflows.
TEST(Ops, DISABLED_Off) {}

TEST(Ops, Twice)
{
    if (isOn("cpu")) {
        GTEST_SKIP() << "slow";
    }
    if (isOn("cuda"))
        GTEST_SKIP() << "slow";
}

TEST(Ops, Macro) { SKIP_ON("cuda"); }
TEST(Ops, Helper) { requireQueue(); }

struct Streams : NeedsGpu {};
TEST_F(Streams, Wait) {}

struct DISABLED_Graphs : testing::Test {};
TEST_F(DISABLED_Graphs, Replay) {}

struct Sizes : testing::TestWithParam<int> {};
TEST_P(Sizes, Fit) { EXPECT_FALSE(GetParam() == 2 && isOn("cuda")); }
INSTANTIATE_TEST_SUITE_P(Small, Sizes, testing::Values(1, 2));
INSTANTIATE_TEST_SUITE_P(DISABLED_Large, Sizes, testing::Values(9));

template <typename Type>
struct Casts : testing::Test {};
TYPED_TEST_SUITE_P(Casts);
TYPED_TEST_P(Casts, DISABLED_Round) {}
REGISTER_TYPED_TEST_SUITE_P(Casts, DISABLED_Round);
INSTANTIATE_TYPED_TEST_SUITE_P(All, Casts, int);
