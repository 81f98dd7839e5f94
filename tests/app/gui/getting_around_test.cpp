#include "app/usecases/results/stored_runs.h"
#include "tests/app/gui/window_test.h"
#include "views/parts/record_view.h"

#include <QComboBox>
#include <QDialog>
#include <QLineEdit>
#include <QTest>
#include <QTextBlock>
#include <QTextBrowser>

#include <algorithm>
#include <string>
#include <utility>

namespace crosshatch {
namespace {

class GettingAround : public ChangeWindowTest {
protected:
    std::string clippedControls() const
    {
        QStringList names;
        for (const QWidget* widget : m_window->findChildren<QWidget*>()) {
            // Qt's own small buttons, such as the one that clears a box, are left out.
            const bool isControl = widget->inherits("QComboBox")
                                   || (widget->inherits("QAbstractButton")
                                       && !widget->property("text").toString().isEmpty());
            const QRect place(widget->mapTo(widget->window(), QPoint()), widget->size());
            if (isControl && widget->isVisible()
                && (widget->width()
                        < std::min(widget->minimumSizeHint().width(), widget->maximumWidth())
                    || !m_window->rect().contains(place)))
                names << widget->property("text").toString() + widget->accessibleName();
        }
        return names.join(", ").toStdString();
    }

    bool comesToHaveCommit(std::size_t run, const std::string& commit) const
    {
        return eventually([&] { return listRuns(m_store).at(run).commit == commit; });
    }
};

TEST_F(GettingAround, ATagOrACommitInARunsNameIsOffered)
{
    m_repository.git({"tag", "v1.0"});
    const Jobs jobs{{"cpu", {{"test_a.py::TCPU::test_add_cpu"}}}};
    open({writeBundle("v1.0", jobs), writeBundle("ci-" + m_commit.substr(0, 30), jobs)},
         m_repository.path());
    ASSERT_TRUE(shows("noticeText", "The run v1.0 has no commit, and is named as a tag."));

    click("offer");

    EXPECT_TRUE(comesToHaveCommit(0, "v1.0"));
    EXPECT_TRUE(comesToHaveCommit(1, m_commit));
}

TEST_F(GettingAround, ABranchIsChosenFromAListAndStoredAsItsCommit)
{
    m_repository.git({"branch", "release"});
    m_repository.commit({{"other.py", ""}}, "A later commit");
    openChange();
    trigger("goToStart");
    trigger("setCommit");
    pickRecord("commit|2024-03-05|A later commit", "revisions");

    fillIn("runCommit", "relea");
    EXPECT_FALSE(part<QWidget>("agree").isEnabled());
    auto& list = pickRecord("release|branch|", "revisions");
    QTest::mouseClick(list.viewport(), Qt::LeftButton, {},
                      list.visualRect(list.currentIndex()).center());
    click("agree");

    EXPECT_TRUE(comesToHaveCommit(1, m_commit));
}

TEST_F(GettingAround, TheWrongRepositoryIsSaidNotToFit)
{
    const ScratchRepository other;
    other.commit({{"test_z.py", ""}});

    open({m_head}, other.path());

    EXPECT_TRUE(shows("noticeText", "they lack 1 of its 1 test file, such as test_a.py"));
}

TEST_F(GettingAround, EachProjectKeepsItsRunsTogetherAndItsOwnRepository)
{
    const ScratchRepository birch;
    birch.commit({{"test_z.py", ""}});
    crosshatch({"import", m_base, "--run", "first", "--project", "atlas"});
    crosshatch({"import", writeBundle("z", {{"cpu", {{"test_z.py::T::test_z"}}}}), "--run",
                "second", "--project", "birch"});
    open({}, birch.path());
    ASSERT_TRUE(showsRows(1));
    crosshatch({"import", m_head, "--run", "third", "--project", "atlas"});

    choose("head", "third");
    trigger("chooseSources");
    fillIn("repository", m_repository.path().c_str());
    click("agree");
    ASSERT_TRUE(shows("sources", m_repository.path().filename()));
    restart();
    open({});
    ASSERT_TRUE(showsRows(5));

    choose("head", "second");

    EXPECT_TRUE(shows("sources", birch.path().filename()));
    const RecordModel& runs = part<RecordView>("runs").records();
    ASSERT_TRUE(eventually([&] { return !runs.isBusy(); }));
    EXPECT_EQ(runs.headingAbove(0).toStdString(), "atlas  ·  " + m_repository.path().string());
    EXPECT_EQ(runs.index(1, 0).data().toString().toStdString(), "first");
    EXPECT_EQ(runs.headingAbove(2).toStdString(), "birch  ·  " + birch.path().string());
}

TEST_F(GettingAround, ThePaletteRunsACommandOfAMenuOrOfThePageByName)
{
    openChange();
    const auto run = [&](const char* words) {
        press(Qt::Key_P, Qt::ControlModifier);
        fillIn("commandSearch", words);
        QTest::keyClick(&part<QLineEdit>("commandSearch"), Qt::Key_Return);
    };

    run("newly broken");
    EXPECT_TRUE(showsRows(2));
    run("start");
    ASSERT_TRUE(shows("runDetails", "columns"));
    run("set commit");
    EXPECT_TRUE(shows("hint", "The one that head tested"));
}

TEST_F(GettingAround, HelpOpensAtEachPageAndExplainsQueries)
{
    openChange();
    for (const std::string page :
         {"Start", "Overview", "Matrix", "Review", "Clusters", "Gap", "Skips", "Lint", "Patch"}) {
        trigger(("goTo" + page).c_str());
        press(Qt::Key_F1);
        EXPECT_EQ(part<QTextBrowser>("manual").textCursor().block().text().toStdString(), page);
        part<QDialog>("help").reject();
    }
    trigger("helpOnQueries");
    EXPECT_TRUE(shows("manual", "one(outcome:red)"));
}

TEST_F(GettingAround, NoControlOfAnyPageIsClippedOnASmallScreen)
{
    m_window->resize(1280, 720);
    openChange();
    clickCell("test_add", "xpu");
    trigger("skip");
    for (const auto& [page, text] : {std::pair("Patch", "preview"),
                                     {"Start", "runDetails"},
                                     {"Overview", "outcomes"},
                                     {"Matrix", "traceback"},
                                     {"Review", "summary"},
                                     {"Clusters", "summary"},
                                     {"Gap", "summary"},
                                     {"Skips", "summary"},
                                     {"Lint", "summary"}}) {
        trigger((std::string("goTo") + page).c_str());
        ASSERT_TRUE(eventually([&, name = text] { return part<QWidget>(name).isVisible(); }))
            << page;
        EXPECT_TRUE(eventually([&] { return clippedControls().empty(); }))
            << page << ": " << clippedControls();
        EXPECT_EQ(m_window->size(), QSize(1280, 720)) << page;
    }
}

} // namespace
} // namespace crosshatch
