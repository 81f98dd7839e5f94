#include "tests/app/usecases/review_test.h"

namespace crosshatch {
namespace {

using ReviewOfChange = ReviewTest;

TEST_F(ReviewOfChange, TellsOldFailuresFromThoseThatChanged)
{
    commitTests("");
    startChange();
    const auto failing = [](const std::string& name, const std::string& message) {
        return ReportedCase{"test_a.py::T::" + name, Outcome::Fail, message};
    };

    review({{"cpu",
             {failing("test_a", "off by 1"), failing("test_b", "off by 2"),
              failing("test_c", "off by 3")}}},
           {{"cpu",
             {failing("test_a", "off by 4"), failing("test_b", "off by 5"),
              failing("test_c", "KeyError: k"), failing("test_d", "off by 6")}}});

    EXPECT_THAT(found(), ElementsAre("new-failure test_d cpu", "fails-differently test_c cpu",
                                     "broken-at-base test_a cpu", "broken-at-base test_b cpu"));
    ASSERT_EQ(m_review.findings.size(), 3U);
    EXPECT_THAT(m_review.findings[1].message,
                AllOf(HasSubstr("off by 3"), HasSubstr("KeyError: k")));
}

TEST_F(ReviewOfChange, KnowsAnOldFailureThatQuotesTheNameOfAMovedTest)
{
    commitTests("");
    startChange();

    review({{"cpu", {{"test_a.py::Sums::test_x", Outcome::Fail, "Sums.test_x is off"}}}},
           {{"cpu",
             {{"test_a.py::SumsCPU::test_x_cpu", Outcome::Fail, "SumsCPU.test_x_cpu is off"}}}});

    EXPECT_THAT(found(), ElementsAre("broken-at-base test_x_cpu cpu"));
}

TEST_F(ReviewOfChange, ShowsAStaleEntryAndTheEditThatProbablyFixedItsTest)
{
    const std::string tests = "class T(unittest.TestCase):\n    @unittest.expectedFailure\n    def "
                              "test_x(self):\n        helper()\n";
    commitTests("def helper():\n    assert 0\n" + tests);
    startChange();
    const auto fix = commitTests("def helper():\n    assert 1\n" + tests);
    commitTests("def helper():  # fixed\n    assert 1\n" + tests);
    const auto with = [](Outcome outcome) {
        return ReportedCases{{"test_a.py::T::test_x", outcome}};
    };

    review({{"cpu", with(Outcome::XFail)},
            {"mps", with(Outcome::XPass)},
            {"xpu", with(Outcome::XFail)}},
           {{"cpu", with(Outcome::XPass)},
            {"mps", with(Outcome::XPass)},
            {"xpu", with(Outcome::XFail)}});

    EXPECT_THAT(found(), ElementsAre("stale-xfail test_x cpu"));
    EXPECT_THAT(findingSources(), ElementsAre("entry to narrow: @unittest.expectedFailure"));
    EXPECT_EQ(onlyFinding().commit(), fix);
    EXPECT_TRUE(onlyFinding().originIsLikely);
}

TEST_F(ReviewOfChange, SaysThatItCannotBlameWithoutTheBasesCommit)
{
    commitTests("");

    review({{"cpu", {{"test_a.py::T::test_x"}}}}, {{"cpu", {{"test_a.py::T::test_x"}}}});

    EXPECT_THAT(m_review.limits, ElementsAre(HasSubstr("has no commit")));
}

TEST_F(ReviewOfChange, SaysThatTheRepositoryLacksTheTests)
{
    commitTests("");
    startChange();
    const auto with = [](Outcome outcome) {
        return Jobs{
            {"cpu",
             {{"test_a.py::T::test_x", outcome}, {"test_elsewhere.py::T::test_y", outcome}}}};
    };

    review(with(Outcome::Pass), with(Outcome::Fail));

    EXPECT_THAT(m_review.limits,
                ElementsAre(HasSubstr("1 file whose results changed, such as test_elsewhere.py")));
}

TEST_F(ReviewOfChange, AsksWhetherTheRunsWereSwapped)
{
    m_sources.head.revision = commitTests("");
    m_sources.baseRevision = commitTests("x = 1\n");

    review({{"cpu", {{"test_a.py::T::test_x"}}}}, {{"cpu", {{"test_a.py::T::test_x"}}}});

    EXPECT_THAT(m_review.limits, ElementsAre(HasSubstr("wrong order")));
}

TEST_F(ReviewOfChange, PairsLookalikeFilesByGitsRenames)
{
    m_repository.commit(
        {{"test/test_a.py", "first = 'file'\n"}, {"test/test_b.py", "the_second = ['one', 2]\n"}});
    startChange();
    m_repository.git({"mv", "test/test_a.py", "test/test_d.py"});
    m_repository.git({"mv", "test/test_b.py", "test/test_c.py"});
    review({{"cpu", {{"test_a.py::T::test_x", Outcome::Fail}, {"test_b.py::T::test_x"}}}},
           {{"cpu", {{"test_c.py::T::test_x"}, {"test_d.py::T::test_x", Outcome::Fail}}}});

    EXPECT_EQ(m_matrix->rowCount(), 4U);
    EXPECT_THAT(changesIn(*loadComparison(m_store, "base", "head", m_sources).matrix),
                ElementsAre("test_x cpu still-failing"));
}

} // namespace
} // namespace crosshatch
