#include "models/domain/attempt.h"

#include <gtest/gtest.h>

namespace crosshatch {
namespace {

class Attempts : public testing::Test {
protected:
    /// Each attempt is in a report of its own, which started at the given time.
    static std::string_view verdictAfter(const std::vector<std::pair<Outcome, std::int64_t>>& tries)
    {
        std::vector<Attempt> attempts;
        std::vector<ReportInfo> reports;
        for (const auto& [outcome, startedAt] : tries) {
            attempts.push_back({.report = ReportId{static_cast<std::uint32_t>(reports.size())},
                                .outcome = outcome});
            reports.push_back({.startedAt = startedAt});
        }
        return nameOf(verdictOf(attempts, reports).outcome);
    }
};

TEST_F(Attempts, ALaterPassAloneClearsNoFailure)
{
    EXPECT_EQ(verdictAfter({{Outcome::Fail, 1}, {Outcome::Pass, 2}}), "fail");
    EXPECT_EQ(verdictAfter({{Outcome::Pass, 2}, {Outcome::Error, 1}}), "error");
}

TEST(JobReruns, OnlyTheSameJobOnTheSameKindOfMachineClearsAFailure)
{
    const auto verdictAfter = [](const JobKey& failed, const JobKey& passed) {
        const std::vector<ReportInfo> reports{{.job = failed}, {.job = passed}};
        const std::vector<Attempt> attempts{{.report = ReportId{0}, .outcome = Outcome::Fail},
                                            {.report = ReportId{1}, .outcome = Outcome::Pass}};
        return nameOf(verdictOf(attempts, reports).outcome);
    };
    const JobKey first{1, 0, "mac / test (mps, 1, 1, m1)", "mac / mps", "m1"};

    EXPECT_EQ(verdictAfter(first, {2, 0, "trunk / " + first.name, "trunk / mac / mps", "m1"}),
              "flaky");
    EXPECT_EQ(verdictAfter(first, {2, 0, "mac / test (mps, 1, 1, m2)", "mac / mps", "m2"}), "fail");
    EXPECT_EQ(verdictAfter(first, {2, 0, "mac / test (mps, 2, 2, m1)", "mac / mps", "m1"}), "fail");
    EXPECT_EQ(verdictAfter({1, 1, "", "", "m1"}, {2, 2, "", "", "m1"}), "flaky");
    EXPECT_EQ(verdictAfter({1, 1, "", "", "m1"}, {2, 2, "", "", "m2"}), "fail");
}

TEST_F(Attempts, RepeatingAnOutcomeDoesNotChangeIt)
{
    for (const Outcome outcome : reportedOutcomes)
        EXPECT_EQ(verdictAfter({{outcome, 1}, {outcome, 2}}), nameOf(outcome));
}

TEST_F(Attempts, ASkipInAnotherShardHidesNoResult)
{
    EXPECT_EQ(verdictAfter({{Outcome::Fail, 1}, {Outcome::Skip, 2}}), "fail");
    EXPECT_EQ(verdictAfter({{Outcome::Pass, 1}, {Outcome::Skip, 2}}), "pass");
}

} // namespace
} // namespace crosshatch
