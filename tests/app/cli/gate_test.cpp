#include "tests/support/store_test.h"

namespace crosshatch {
namespace {

class Gating : public StoreTest {
protected:
    int statusOf(std::vector<std::string> flags, const std::string& command = "diff")
    {
        flags.insert(flags.begin(), {command, "base", "head"});
        const auto [status, out, err] = crosshatch(flags);
        m_said = err;
        return status;
    }

    const ReportedCases m_green{{"test_a.py::T::test_a"}, {"test_b.py::T::test_b"}};
    const ReportedCases m_red{m_green[0], {m_green[1].nodeId, Outcome::Fail}};
    std::string m_said;
};

TEST_F(Gating, AGreenCellThatIsNotReportedFailsTheGateOnRegressions)
{
    comparisonOf({{"cpu", m_green}, {"cuda", m_green}}, {{"cpu", m_green}});

    EXPECT_EQ(statusOf({"--fail-on", "regression"}), 1);
    EXPECT_THAT(m_said,
                AllOf(HasSubstr("2 on cuda (the whole column)"), HasSubstr("--allow-missing")));
    EXPECT_EQ(statusOf({"--fail-on", "regression"}, "report"), 1);
    EXPECT_EQ(statusOf({"--fail-on", "regression", "--device", "cpu"}), 0);
    EXPECT_EQ(statusOf({"--fail-on", "regression", "--filter", "not device:cuda"}), 0);
    EXPECT_EQ(statusOf({"--fail-on", "regression", "--allow-missing"}), 0);
    EXPECT_EQ(statusOf({"--fail-on", "not-reported", "--allow-missing"}), 1);
    EXPECT_EQ(statusOf({"--fail-on", "new-failure"}), 0);
}

TEST_F(Gating, ATestThatWasRemovedOrNeverGreenDoesNot)
{
    comparisonOf({{"cpu", m_green}, {"cuda", {m_red[1]}}}, {{"cpu", {m_green[0]}}});

    EXPECT_EQ(statusOf({"--fail-on", "regression"}), 0);
}

TEST_F(Gating, AReportThatRanNothingShowsNothing)
{
    EXPECT_THAT(changesIn(*comparisonOf({{"cpu", m_green}, {"xpu", m_green}},
                                        {{"cpu", m_green}, {"xpu", {}}})),
                ElementsAre("test_a xpu not-reported", "test_b xpu not-reported"));
    EXPECT_EQ(statusOf({"--fail-on", "regression"}), 1);
}

TEST_F(Gating, TheTestsOfAFileThatCannotBeCollectedAreNotReported)
{
    auto report = pytestReport({m_green[0]});
    report.insert(report.find("</testsuite>"), "<testcase classname='' name='sub.test_c'><error "
                                               "message='collection failure'/></testcase>");
    m_folder.write("head/cpu/junit.xml", report);

    EXPECT_THAT(
        changesIn(*comparisonOf({{"cpu", {m_green[0], {"sub/test_c.py::T::test_in_c"}}}}, {})),
        UnorderedElementsAre("sub.test_c cpu new-failure", "test_in_c cpu not-reported"));
    EXPECT_EQ(statusOf({"--fail-on", "regression"}), 1);
    EXPECT_THAT(m_said, HasSubstr("base/cpu/junit.xml"));
}

TEST_F(Gating, ARedCellThatTheBaseCannotSpeakForHasNoBaseline)
{
    const ReportedCases grown{m_green[0],
                              {"test_a.py::T::test_more", Outcome::Fail},
                              m_red[1],
                              {"test_new.py::T::test_new", Outcome::Fail}};

    EXPECT_THAT(changesIn(*comparisonOf({{"cpu", m_green}, {"cuda", {m_green[0]}}},
                                        {{"cpu", m_green}, {"cuda", grown}, {"xpu", {m_red[1]}}})),
                UnorderedElementsAre("test_more cuda new-failure", "test_b cuda no-baseline",
                                     "test_new cuda new-failure", "test_b xpu no-baseline"));
    EXPECT_EQ(statusOf({"--fail-on", "new-failure", "--device", "xpu"}), 1);
    EXPECT_EQ(statusOf({"--fail-on", "regression", "--device", "xpu"}), 0);
    EXPECT_THAT(crosshatch({"review", "base", "head"}).out,
                HasSubstr("no results on xpu, so it is not known"));
}

TEST_F(Gating, TheRepositoryTellsAFileThatWasNotRunFromANewOne)
{
    const ScratchRepository repository;
    const auto commit = repository.commit({{"test/test_b.py", "def test_b(): pass\n"}});
    comparisonOf({{"cpu", {m_green[0]}}}, {{"cpu", m_red}});

    EXPECT_THAT(crosshatch({"diff", "base", "head"}).out, HasSubstr("1 new-failure"));
    EXPECT_THAT(
        crosshatch({"diff", "base", "head", "--repo", repository.path(), "--base-rev", commit}).out,
        HasSubstr("1 no-baseline"));
}

TEST_F(Gating, ItHoldsForAReportThatIsLeftOut)
{
    comparisonOf({{"cpu", m_red}, {"cuda", m_green}}, {{"cpu", m_red}, {"cuda", m_red}});

    EXPECT_EQ(statusOf({"--only", "gap", "--fail-on", "regression"}, "report"), 1);
    EXPECT_EQ(statusOf({"--only", "gap", "--fail-on", "broken-at-base"}, "report"), 1);
    EXPECT_EQ(statusOf({"--only", "gap", "--fail-on", "muted,lost-guard"}, "report"), 0);
}

TEST_F(Gating, OnFindingsItCannotJudgeAFileThatWasReadInPart)
{
    const ScratchRepository repository;
    repository.commit({{"test_b.py", "class T:\n    def test_b(self): pass\n\nx = = (\n"}});
    comparisonOf({{"cpu", {{m_green[1].nodeId, Outcome::Skip}}}}, {{"cpu", {m_red[1]}}});
    std::vector<std::string> flags{"--repo", repository.path(), "--base-rev",
                                   "HEAD",   "--fail-on",       "lost-guard"};

    EXPECT_EQ(statusOf(flags, "review"), 2);
    flags.emplace_back("--allow-unread");
    EXPECT_EQ(statusOf(flags, "review"), 0);
}

TEST_F(Gating, AFilterThatNamesNoTestIsAnError)
{
    comparisonOf({{"cpu", m_green}}, {{"cpu", m_green}});

    EXPECT_EQ(statusOf({"--fail-on", "regression", "--filter", "file:tset_a"}), 2);
    EXPECT_THAT(m_said, HasSubstr("nothing to judge"));
    EXPECT_EQ(statusOf({"--fail-on", "regression", "--filter", "change:broken"}), 0);
}

} // namespace
} // namespace crosshatch
