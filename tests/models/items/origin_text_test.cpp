#include "models/items/origin_text.h"

#include <gmock/gmock.h>

namespace crosshatch {
namespace {

TEST(OriginText, AnAgeIsInWholeDaysOrLessThanOne)
{
    constexpr std::int64_t day = 86400;
    Origin origin;
    origin.certainty = Origin::Certainty::Exact;

    EXPECT_THAT(describeOrigin(origin, true, day - 1).toStdString(),
                testing::EndsWith(", less than a day ago"));
    EXPECT_THAT(describeOrigin(origin, true, day).toStdString(), testing::EndsWith(", 1 day ago"));
}

} // namespace
} // namespace crosshatch
