#include "models/domain/change.h"
#include "models/domain/text.h"

#include <gtest/gtest.h>

namespace crosshatch {
namespace {

TEST(Change, FollowsTheTableForEveryPairOfOutcomes)
{
    // A row is the base's outcome and a word the head's, both in the order of outcomeNames.
    constexpr std::array<std::string_view, 8> table{
        "none     added   new-failure   new-failure   added added   stale-xfail added",
        "vanished none    regression    regression    muted muted   stale-xfail flaky",
        "vanished fixed   still-failing still-failing muted muted   stale-xfail fixed",
        "vanished fixed   still-failing still-failing muted muted   stale-xfail fixed",
        "vanished unmuted new-failure   new-failure   none  unmuted stale-xfail unmuted",
        "vanished fixed   new-failure   new-failure   muted none    stale-xfail fixed",
        "vanished fixed   new-failure   new-failure   muted muted   none        fixed",
        "vanished none    regression    regression    muted muted   stale-xfail none"};

    for (std::size_t before = 0; before < outcomeNames.size(); ++before) {
        for (std::size_t after = 0; after < outcomeNames.size(); ++after) {
            EXPECT_EQ(nameOf(classify(static_cast<Outcome>(before), static_cast<Outcome>(after))),
                      split(table[before], " ").at(after))
                << outcomeNames[before] << " to " << outcomeNames[after];
        }
    }
}

} // namespace
} // namespace crosshatch
