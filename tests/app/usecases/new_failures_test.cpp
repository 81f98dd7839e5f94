#include "tests/app/usecases/review_test.h"

#include <string>
#include <vector>

namespace crosshatch {
namespace {

using NewFailures = ReviewTest;

TEST_F(NewFailures, ComeFirstAndAreGroupedByCause)
{
    using enum Outcome;
    commitTests("");
    startChange();
    review({{"cpu",
             {{"test_a.py::T::test_a"},
              {"test_a.py::T::test_b"},
              {"test_a.py::T::test_c"},
              {"test_a.py::T::test_old", Fail, "KeyError: x"}}}},
           {{"cpu",
             {{"test_a.py::T::test_a", Fail, "KeyError: x"},
              {"test_a.py::T::test_b", Fail, "TimeoutError: after 3 s"},
              {"test_a.py::T::test_c", Fail, "TimeoutError: after 4 s"},
              {"test_a.py::T::test_new", Fail, "KeyError: x"},
              {"test_a.py::T::test_old", Fail, "KeyError: x"}}}});

    EXPECT_THAT(found(), ElementsAre("regression test_b cpu", "regression test_c cpu",
                                     "regression test_a cpu", "new-failure test_new cpu",
                                     "broken-at-base test_old cpu"));
    EXPECT_EQ(m_review.findings.size(), 4U);
    EXPECT_EQ(m_review.verdict, "3 regressions on cpu; 1 new failure on cpu.");
}

TEST_F(NewFailures, NameARemovedExpectedFailureAndItsCommit)
{
    const auto code = [](const std::string& onA, const std::string& onB) {
        return "class T(unittest.TestCase):\n    " + onA + "\n    def test_a(self): pass\n    "
               + onB + "\n    def test_b(self): pass\n";
    };
    const std::string mark = "@unittest.expectedFailure";
    commitTests(code(mark, mark));
    startChange();
    const auto culprit = commitTests(code("", mark));
    commitTests(code("", ""));
    review({{"cpu",
             {{"test_a.py::T::test_a", Outcome::XFail}, {"test_a.py::T::test_b", Outcome::XFail}}}},
           {{"cpu", {{"test_a.py::T::test_a", Outcome::Fail, "boom"}, {"test_a.py::T::test_b"}}}});

    EXPECT_THAT(found(), ElementsAre("removed-entry test_a cpu"));
    EXPECT_THAT(findingSources(), ElementsAre("removed entry: @unittest.expectedFailure"));
    EXPECT_EQ(onlyFinding().commit(), culprit);
}

TEST_F(NewFailures, NameARemovedListEntryAndNoEntryThatStays)
{
    commitTests(
        "class T:\n def test_a(self): pass\n def test_b(self): pass\n def test_c(self): pass\n");
    m_repository.commit({{"deselect.txt", "test_a.py::T::test_a\ntest_a.py::T::test_b\n"}});
    startChange();
    const auto culprit = m_repository.commit({{"deselect.txt", "test_a.py::T::test_b\n"}});
    m_repository.commit({{"deselect.txt", "# why\ntest_a.py::T::test_b\n"}});
    review({{"cpu", {{"test_a.py::T::test_c"}}}},
           {{"cpu",
             {{"test_a.py::T::test_a", Outcome::Fail, "boom"},
              {"test_a.py::T::test_b", Outcome::Fail, "boom"},
              {"test_a.py::T::test_c"}}}});

    ASSERT_THAT(found(), ElementsAre("new-failure test_b cpu", "removed-entry test_a cpu"));
    EXPECT_EQ(m_review.findings[1].findingSources.at(0).location.place(), "deselect.txt:1");
    EXPECT_EQ(m_review.findings[1].commit(), culprit);
}

TEST_F(NewFailures, AFileThatTheBaseDidNotRunEnablesNothing)
{
    m_matrix = comparisonOf({{"xpu", {{"test_a.py::TXPU::test_a_xpu"}}}},
                            {{"xpu",
                              {{"test_a.py::TXPU::test_a_xpu"},
                               {"test_a.py::UXPU::test_b_xpu", Outcome::Skip, "no"},
                               {"test_b.py::VXPU::test_c_xpu", Outcome::Skip, "no"}}}});

    EXPECT_THAT(foundWithoutSources(), ElementsAre("never-runs test_b_xpu xpu"));
}

TEST_F(NewFailures, TheVerdictIsClearOnlyIfAllWasCompared)
{
    const ReportedCases green{{"test_a.py::T::test_a"}};
    importBundle("one", {{"cpu", green}});
    importBundle("two", {{"cpu", green}, {"xpu", green}});
    const std::string clear = "No regression and no new failure.";

    for (const char* format : {"table", "markdown", "html"}) {
        const auto report = [&](std::vector<std::string> arguments) {
            arguments.insert(arguments.end(), {"--format", format});
            return crosshatch(std::move(arguments)).out;
        };
        EXPECT_THAT(report({"review", "two", "two"}), HasSubstr(clear));
        EXPECT_THAT(report({"review", "two", "one"}),
                    AllOf(HasSubstr("Incomplete"), HasSubstr("head has no results on xpu")));
        EXPECT_THAT(report({"review", "one", "two"}),
                    AllOf(HasSubstr("Incomplete"), HasSubstr("base has no results on xpu")));
        EXPECT_THAT(report({"review", "two", "one", "--filter", "change:regression"}),
                    AllOf(Not(HasSubstr(clear)), HasSubstr("head has no results on xpu")));
        EXPECT_THAT(report({"review", "two", "one", "--device", "cpu"}),
                    AllOf(HasSubstr(clear), HasSubstr("filter keeps: device cpu")));
        EXPECT_THAT(report({"diff", "one", "two"}), HasSubstr("base has no results on xpu"));
        for (const char* command : {"diff", "report"})
            EXPECT_THAT(report({command, "one", "two", "--filter", "test_a"}),
                        HasSubstr("filter keeps: test_a"));
    }
    EXPECT_THAT(crosshatch({"diff", "one", "two", "--filter", "test_a", "--format", "jsonl"}).out,
                HasSubstr(R"("filter":"test_a")"));
    EXPECT_THAT(crosshatch({"review", "one", "two", "--format", "jsonl"}).err,
                HasSubstr("base has no results on xpu"));
    EXPECT_EQ(crosshatch({"review", "two", "one", "--fail-on", "regression"}).status, 1);
    EXPECT_EQ(
        crosshatch({"review", "two", "one", "--fail-on", "regression", "--allow-missing"}).status,
        0);
    EXPECT_EQ(crosshatch({"review", "two", "two", "--fail-on", "skip-added"}).status, 2);
}

TEST_F(NewFailures, OldOnesAreOneLineForReadersAndALineEachForPrograms)
{
    const Jobs red{{"cpu",
                    {{"test_a.py::T::test_a", Outcome::Fail, "KeyError: x"},
                     {"test_a.py::T::test_b", Outcome::Fail, "OSError: no disk"}}}};
    importBundle("base", red);
    importBundle("head", red);

    EXPECT_THAT(crosshatch({"review", "base", "head"}).out,
                AllOf(HasSubstr("[broken-at-base] 2 cells: failing at the base too, from 2 causes"),
                      Not(HasSubstr("test_a"))));
    EXPECT_THAT(crosshatch({"review", "base", "head", "--format", "jsonl"}).out,
                AllOf(HasSubstr(R"("name":"test_a")"), HasSubstr(R"("name":"test_b")")));
}

} // namespace
} // namespace crosshatch
