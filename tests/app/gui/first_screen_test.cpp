#include "tests/app/gui/window_test.h"
#include "views/matrix/backend_card.h"

#include <string>
#include <vector>

namespace crosshatch {
namespace {

class FirstScreens : public ChangeWindowTest {
protected:
    void openAsUser(const std::vector<std::filesystem::path>& bundles) const
    {
        QStringList paths;
        for (const auto& bundle : bundles)
            paths << bundle.c_str();
        m_window->openBundles(paths, {});
    }

    std::string namesOfRows() const
    {
        QStringList names;
        for (int line = 0; line < matrixPage().model().rowCount(); ++line)
            names
                << matrixPage().model().headerData(line, Qt::Vertical, Qt::DisplayRole).toString();
        return names.join(' ').toStdString();
    }

    static ReportedCase resultOf(const std::string& name, Outcome outcome = Outcome::Pass)
    {
        return {"test_a.py::T::" + name, outcome, "why"};
    }
};

TEST_F(FirstScreens, ShowWhatChangedWorstFirstAndTheRestInOneClick)
{
    using enum Outcome;
    openAsUser({writeBundle("before", {{"cpu",
                                        {resultOf("a", Fail), resultOf("b"), resultOf("c", Skip),
                                         resultOf("d"), resultOf("e", Fail), resultOf("f")}}}),
                writeBundle("after", {{"cpu",
                                       {resultOf("a"), resultOf("b", Skip), resultOf("c", Fail),
                                        resultOf("d", Error), resultOf("e", Fail), resultOf("f"),
                                        resultOf("g")}}})});

    ASSERT_TRUE(showsRows(4));
    EXPECT_EQ(namesOfRows(), "d c b a");
    EXPECT_TRUE(shows("outcome", "regression: pass → error"));
    EXPECT_TRUE(
        shows("backendSummary",
              "cpu has 1 regression, 1 new failure, 1 muted, 1 fixed and 1 still failing."));

    fillIn("filter", "name:g");
    EXPECT_THAT(keptCells(), ElementsAre("g cpu"));
    fillIn("filter", "");
    EXPECT_TRUE(showsRows(4));
    click("allTests");
    ASSERT_TRUE(showsRows(7));
    EXPECT_EQ(namesOfRows(), "a b c d e f g");
    press(Qt::Key_Escape, Qt::ShiftModifier);
    ASSERT_TRUE(showsRows(4));

    trigger("goToClusters");
    pickRecord("why");
    trigger("showInMatrix");
    trigger("back");
    trigger("back");
    EXPECT_TRUE(showsRows(4));
}

TEST_F(FirstScreens, OfASingleRunShowItsRedCellsOrElseAll)
{
    openAsUser({m_head});
    ASSERT_TRUE(showsRows(3));
    EXPECT_TRUE(shows("backendSummary", "xpu has 3 red of 5 results.  cpu has nothing red."));

    openAsUser({writeBundle("green", {{"cpu", {resultOf("a"), resultOf("b", Outcome::Skip)}}})});
    EXPECT_TRUE(showsRows(2));
}

TEST_F(FirstScreens, NeverReadAsAllClearForAColumnThatCannotBeCompared)
{
    const ReportedCases green{resultOf("a"), resultOf("b")};
    openAsUser({writeBundle("before", {{"cpu", green}, {"cuda", green}, {"mps", green}}),
                writeBundle("after", {{"cpu", green}, {"cuda", green}, {"xpu", green}})});

    EXPECT_TRUE(shows("backendSummary",
                      "mps has no results in the head.  xpu has no baseline and nothing "
                      "red.  cpu and cuda each have nothing newly broken."));
    EXPECT_THAT(keptCells(), ElementsAre("a mps", "b mps"));
    EXPECT_TRUE(m_window->findChildren<BackendCard*>().back()->accessibleName().startsWith(
        "xpu: no baseline"));
}

} // namespace
} // namespace crosshatch
