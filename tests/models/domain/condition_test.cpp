#include "models/domain/condition.h"
#include "models/domain/reason_pattern.h"

#include <gtest/gtest.h>

namespace crosshatch {
namespace {

TEST(Condition, AnUnknownPartDecidesNothing)
{
    const auto onCuda = Condition::is(fact::device, {"cuda"});
    const auto unknown = Condition::constant(Truth::Unknown);
    const Facts cuda{{fact::device, "cuda"}};
    const Facts cpu{{fact::device, "cpu"}};

    EXPECT_EQ((onCuda && unknown).evaluate(cuda), Truth::Unknown);
    EXPECT_EQ((onCuda && unknown).evaluate(cpu), Truth::No);
    EXPECT_EQ((onCuda || unknown).evaluate(cuda), Truth::Yes);
    EXPECT_EQ((onCuda || unknown).evaluate(cpu), Truth::Unknown);
    EXPECT_EQ((!onCuda).evaluate({}), Truth::Unknown);
}

TEST(ReasonPattern, AGapMatchesAnyTextAndTheRestMustBeThere)
{
    const auto pattern = ReasonPattern("needs ") + ReasonPattern() + ReasonPattern(" devices");

    EXPECT_TRUE(pattern.matches("needs 2 devices"));
    EXPECT_FALSE(pattern.matches("needs 2 cores"));
    EXPECT_TRUE(pattern.hasText());
    EXPECT_FALSE(ReasonPattern().hasText());
}

} // namespace
} // namespace crosshatch
