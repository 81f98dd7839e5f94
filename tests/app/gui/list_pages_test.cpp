#include "tests/app/gui/window_test.h"
#include "views/parts/record_view.h"

namespace crosshatch {
namespace {

using ListPages = ChangeWindowTest;

TEST_F(ListPages, ReviewLeadsFromAFindingToItsCellsAndItsRemedy)
{
    openChange();
    trigger("goToReview");

    pickRecord("broken-at-base");
    EXPECT_TRUE(shows("traceback", "Traceback of test_div_xpu"));
    pickRecord("stale-xfail");
    EXPECT_TRUE(shows("source", "@unittest.expectedFailure"));
    trigger("showInMatrix");
    EXPECT_THAT(keptCells(), ElementsAre("test_topk cpu", "test_topk xpu"));

    trigger("back");
    trigger("remedy");
    EXPECT_TRUE(shows("preview", "-    @unittest.expectedFailure"));
}

TEST_F(ListPages, ReviewAsksForTheCommitOfTheBase)
{
    openChange();
    trigger("goToReview");
    ASSERT_TRUE(shows("summary", "base has no commit"));

    trigger("setBaseCommit");
    fillIn("runCommit", m_commit.c_str());
    click("agree");

    EXPECT_TRUE(shows("summary", "new failure on xpu.\n"));
    EXPECT_THAT(crosshatch({"runs"}).out, HasSubstr(m_commit.substr(0, 7)));
}

TEST_F(ListPages, SayWhatTheyLack)
{
    open({writeBundle("alone", {{"cpu", {{"test_a.py::T::test_a"}}}})});
    ASSERT_TRUE(showsRows(1));

    for (const auto& [page, need] : {std::pair("goToReview", "A review compares two runs"),
                                     {"goToGap", "no other device"},
                                     {"goToSkips", "No repository is open"},
                                     {"goToLint", "No repository is open"}}) {
        trigger(page);
        EXPECT_TRUE(shows("state", need)) << page;
    }
}

TEST_F(ListPages, ClustersCanBeSearchedAndPatched)
{
    openChange();
    trigger("goToClusters");
    ASSERT_TRUE(shows("summary", "3 red cells in 3 clusters"));

    fillIn("search", "xpu -kernel -<b>");
    ASSERT_TRUE(eventually([&] { return part<RecordView>().records().rowCount() == 1; }));
    trigger("skip");

    EXPECT_TRUE(shows("preview", ")\n     def test_div"));
}

TEST_F(ListPages, GapCountsWhatPassesOnlyOnTheReference)
{
    openChange();
    trigger("goToGap");
    EXPECT_TRUE(shows("summary", "that pass on cpu, 4 ("));

    pickRecord("hangs");
    trigger("showInMatrix");

    EXPECT_THAT(keptCells(), ElementsAre("test_sort xpu"));
}

TEST_F(ListPages, SkipsLeadFromACellToItsSiteAndBack)
{
    openChange();
    clickCell("test_topk", "cpu");
    ASSERT_TRUE(shows("origin", "Introduced in"));

    click("Show in Skips");
    EXPECT_TRUE(shows("title", "T.test_topk"));
    ASSERT_TRUE(shows("summary", "A site's reach"));
    pickRecord("years|Test Author");
    pickRecord("T.test_sort|hangs|1|");
    trigger("showInMatrix");
    EXPECT_THAT(keptCells(), ElementsAre("test_sort xpu"));

    trigger("back");
    trigger("unskip");
    EXPECT_TRUE(shows("preview", "-    @skipXPUIf(True, \"hangs\")"));
}

TEST_F(ListPages, LintShowsAStaleEntryWithItsCells)
{
    openChange();
    trigger("goToLint");

    pickRecord("stale|test_a.py:9|2|");
    EXPECT_TRUE(shows("source", "@unittest.expectedFailure"));
    trigger("showInMatrix");

    EXPECT_THAT(keptCells(), ElementsAre("test_topk cpu", "test_topk xpu"));
}

} // namespace
} // namespace crosshatch
