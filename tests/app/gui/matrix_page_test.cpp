#include "tests/app/gui/window_test.h"
#include "views/matrix/backend_card.h"
#include "views/matrix/matrix_view.h"

#include <QAbstractButton>
#include <QApplication>
#include <QHeaderView>
#include <QInputDialog>
#include <QLineEdit>
#include <QTabBar>
#include <QTabWidget>

namespace crosshatch {
namespace {

using MissingBaseline = WindowTest;

TEST_F(MissingBaseline, IsSaidOnTheBackendsCardWhichLeadsToItsCells)
{
    const ReportedCases green{{"test_a.py::T::test_a"}, {"test_a.py::T::test_b"}};
    open({writeBundle("base", {{"cpu", green}}),
          writeBundle("head",
                      {{"cpu", green}, {"xpu", {green[0], {green[1].nodeId, Outcome::Fail}}}})});
    ASSERT_TRUE(showsRows(2));

    clickBackend("xpu");

    EXPECT_THAT(keptCells(), ElementsAre("test_b xpu"));
    EXPECT_THAT(m_window->findChildren<BackendCard*>().back()->accessibleName().toStdString(),
                HasSubstr("xpu: 1 red, no baseline"));
}

class MatrixInWindow : public ChangeWindowTest {
protected:
    void SetUp() override
    {
        ChangeWindowTest::SetUp();
        openChange();
    }

    std::string nameOfLine(int line) const
    {
        return matrixPage()
            .model()
            .headerData(line, Qt::Vertical, Qt::DisplayRole)
            .toString()
            .toStdString();
    }
};

TEST_F(MatrixInWindow, KeepsItsRowsWhileAFilterIsMistyped)
{
    fillIn("filter", "outcome:fial");

    EXPECT_TRUE(shows("filterState", "fial"));
    EXPECT_TRUE(showsRows(5));
}

TEST_F(MatrixInWindow, HasChipsThatWriteTheQuery)
{
    click("outcome:fail");
    click("change:regression");

    EXPECT_EQ(matrixPage().query().toStdString(), "outcome:fail change:regression");
    EXPECT_THAT(keptCells(), ElementsAre("test_add xpu"));
    fillIn("filter", "outcome:skip");
    EXPECT_TRUE(part<QAbstractButton>("outcome:skip").isChecked());
    EXPECT_FALSE(part<QAbstractButton>("outcome:fail").isChecked());
}

TEST_F(MatrixInWindow, CompletesAQuery)
{
    press(Qt::Key_F, Qt::ControlModifier);
    QTest::keyClicks(&part<QLineEdit>("filter"), "change:regr");
    QTest::keyClick(&part<QLineEdit>("filter"), Qt::Key_Tab);

    EXPECT_EQ(matrixPage().query().trimmed().toStdString(), "change:regression");
}

TEST_F(MatrixInWindow, FindsTheCausesThatAQueryAsksAbout)
{
    fillIn("filter", "outcome:skip author:\"test author\" age>1y");

    EXPECT_THAT(keptCells(), ElementsAre("test_sort xpu"));
}

TEST_F(MatrixInWindow, SavesAQueryThatTheCommandLineCanUse)
{
    fillIn("filter", "cpu:pass xpu:skip");
    trigger("saveQuery");
    part<QInputDialog>().setTextValue("mine");
    part<QInputDialog>().accept();
    ASSERT_TRUE(shows("toast", "saved:mine"));

    fillIn("filter", "saved:mine device:xpu");

    EXPECT_TRUE(showsRows(1));
    EXPECT_THAT(crosshatch({"matrix", "head", "--filter", "saved:mine"}).out,
                AllOf(HasSubstr("test_sort"), Not(HasSubstr("test_add"))));
}

TEST_F(MatrixInWindow, GroupsTestsAndRollsTheirCountsUp)
{
    trigger("group");
    ASSERT_TRUE(showsRows(7));
    trigger("closeAll");

    ASSERT_TRUE(showsRows(1));
    EXPECT_EQ(nameOfLine(0), "test_a.py");
    EXPECT_EQ(matrixPage().model().index(0, 1).data().toString().toStdString(),
              "2 fail, 1 error, 1 xpass, 1 skip");
    trigger("nextBroken");
    EXPECT_TRUE(shows("name", "test_add_xpu"));
}

TEST_F(MatrixInWindow, SortsByAColumnWhenItsHeaderIsClicked)
{
    const QHeaderView& header = *matrixPage().view().horizontalHeader();

    QTest::mouseClick(header.viewport(), Qt::LeftButton, {},
                      {header.sectionViewportPosition(0) + 10, 10});

    EXPECT_TRUE(eventually([&] { return nameOfLine(0) == "test_topk"; }));
    EXPECT_EQ(matrixPage().view().selectedCells().size(), 1U);
}

TEST_F(MatrixInWindow, KeepsHiddenColumnsOutOfASelectionAndRemembersThem)
{
    matrixPage().view().setColumnLayout({{"xpu"}, {"cpu"}});
    restart();
    openChange();

    matrixPage().view().selectAll();
    trigger("copyIds");

    ASSERT_TRUE(copied("test_a.py::TXPU::test_add_xpu\ntest_a.py::TXPU::test_div_xpu"));
    EXPECT_TRUE(shows("counts", "1 column hidden"));
    EXPECT_EQ(matrixPage().view().horizontalHeader()->logicalIndex(0), 1);
}

TEST_F(MatrixInWindow, CopiesCellsAsTextMarkdownOrACommand)
{
    clickCell("test_add", "xpu");

    trigger("copyText");
    EXPECT_TRUE(copied("<b>2</b> != 3"));
    trigger("copyMarkdown");
    EXPECT_TRUE(copied("| "));
    trigger("copyCommand");
    EXPECT_TRUE(copied("pytest"));
}

TEST_F(MatrixInWindow, InspectsHistoryBlameAndTheIntroducingCommit)
{
    clickCell("test_sort", "xpu");
    ASSERT_TRUE(shows("origin", "Introduced in"));
    part<QTabBar>("siteTabs").setCurrentIndex(2);
    EXPECT_TRUE(shows("commitDiff", "+    @skipXPUIf(True, \"hangs\")"));

    clickCell("test_add", "xpu");
    part<QTabWidget>("inspectorTabs").setCurrentIndex(2);
    pickRecord("cpu|pass");
    part<QTabWidget>("inspectorTabs").setCurrentIndex(3);
    EXPECT_TRUE(shows("history", "Went red in head, after base"));
}

TEST_F(MatrixInWindow, GoesBackAndForwardBetweenPagesAndQueries)
{
    fillIn("filter", "outcome:skip");
    ASSERT_TRUE(showsRows(1));
    trigger("goToClusters");
    pickRecord("division by zero");
    trigger("showInMatrix");
    EXPECT_THAT(keptCells(), ElementsAre("test_div xpu"));

    trigger("back");
    EXPECT_TRUE(shows("title", "division by zero"));
    trigger("back");
    EXPECT_THAT(keptCells(), ElementsAre("test_sort xpu"));
    trigger("forward");
    trigger("forward");
    EXPECT_THAT(keptCells(), ElementsAre("test_div xpu"));
}

} // namespace
} // namespace crosshatch
