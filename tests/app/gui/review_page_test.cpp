#include "tests/app/gui/window_test.h"
#include "views/parts/record_view.h"

namespace crosshatch {
namespace {

using ReviewPage = ChangeWindowTest;

TEST_F(ReviewPage, LeadsWithWhatBrokeAndFoldsWhatWasBroken)
{
    using enum Outcome;
    const auto cases = [](Outcome first) {
        return ReportedCases{{"test_a.py::T::test_a", first, "ValueError: new"},
                             {"test_a.py::T::test_b", Fail, "KeyError: x"},
                             {"test_a.py::T::test_c", Fail, "OSError: no disk"}};
    };
    open({writeBundle("old", {{"cpu", cases(Pass)}, {"xpu", cases(Pass)}}),
          writeBundle("new", {{"cpu", cases(Fail)}})});
    trigger("goToReview");

    ASSERT_TRUE(shows("summary", "1 regression on cpu. The head has no results on xpu"));
    EXPECT_TRUE(shows("title", "regression: test_a of T on cpu"));
    EXPECT_EQ(pickRecord("broken-at-base|2|").records().rowCount(), 2);
    trigger("showInMatrix");
    EXPECT_THAT(keptCells(), ElementsAre("test_b cpu", "test_c cpu"));
}

TEST_F(ReviewPage, IsNotAllClearWhenAColumnHasNoBaseline)
{
    const ReportedCases green{{"test_a.py::T::test_a"}};
    open({writeBundle("old", {{"cpu", green}}),
          writeBundle("new", {{"cpu", green}, {"xpu", green}})});
    trigger("goToReview");

    EXPECT_TRUE(shows("summary", "Incomplete"));
    EXPECT_TRUE(shows("summary", "The base has no results on xpu"));
}

TEST_F(ReviewPage, TwoRevisionsAreComparedWithNoResults)
{
    const auto culprit = m_repository.commit(
        {{"test_new.py", "import unittest\n@unittest.skip('slow')\ndef test_x(): pass\n"}});
    trigger("reviewRevisions");
    fillIn("reviewedRepository", m_repository.path().c_str());
    fillIn("baseRevision", "nowhere");
    click("compareRevisions");
    ASSERT_TRUE(shows("state", "has no commit \"nowhere\""));

    fillIn("baseRevision", m_commit.c_str());
    click("compareRevisions");

    ASSERT_TRUE(shows("revisionSummary", "1 skip added."));
    pickRecord("skip-added|test_x|all devices|test_new.py:2", "changedSkips");
    EXPECT_TRUE(shows("source", "@unittest.skip('slow')"));
    EXPECT_TRUE(shows("commit", culprit.substr(0, 7)));
    click("copyRevisionReview");
    EXPECT_TRUE(copied("`skip-added` 1 site"));
}

TEST_F(ReviewPage, LintNamesADecoratorThatWasNotCalled)
{
    m_repository.commit({{"test_new.py", "import unittest\ndef needs(why='x'):\n"
                                         "    return unittest.skipIf(old(), why)\n"
                                         "@needs\ndef test_x(): pass\n"}});
    openChange();
    trigger("goToLint");

    pickRecord("malformed|test_new.py:4|");
    EXPECT_TRUE(shows("detail", "test_x passes without running"));
}

} // namespace
} // namespace crosshatch
