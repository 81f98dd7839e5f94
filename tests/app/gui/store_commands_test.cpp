#include "app/usecases/results/stored_runs.h"
#include "models/store/sqlite.h"
#include "tests/app/gui/window_test.h"

#include <QMessageBox>
#include <QSpinBox>

namespace crosshatch {
namespace {

class StoreInWindow : public ChangeWindowTest {
protected:
    static std::vector<std::string> runsIn(const std::filesystem::path& store)
    {
        std::vector<std::string> names;
        std::ranges::transform(listRuns(store), std::back_inserter(names), &RunInfo::name);
        return names;
    }

    void askToKeepOneRun() const
    {
        trigger("pruneStore");
        part<QSpinBox>("keptRuns").setValue(1);
        part<QSpinBox>("keptDays").setValue(0);
        click("agree");
        ASSERT_TRUE(shows("qt_msgbox_label",
                          "Delete 1 run and keep 1, in " + m_store.string() + "?\n\nbase"));
    }
};

TEST_F(StoreInWindow, IsCheckedAndBackedUp)
{
    openChange();
    std::filesystem::create_directory(m_folder / "backups");

    trigger("checkStore");
    ASSERT_TRUE(shows("noticeText", "is sound: 2 runs, 0 notes"));
    trigger("backUpStore");
    chooseFile(m_folder / "backups");

    ASSERT_TRUE(shows("noticeText", "backed up as"));
    EXPECT_THAT(runsIn(*std::filesystem::directory_iterator(m_folder / "backups")),
                ElementsAre("base", "head"));
}

TEST_F(StoreInWindow, IsPrunedOfTheOpenBase)
{
    openChange();

    askToKeepOneRun();
    click("agree");

    EXPECT_TRUE(shows("noticeText", "Removed 1 run."));
    EXPECT_TRUE(eventually([&] { return m_window->windowTitle() == "head — Crosshatch"; }));
    EXPECT_THAT(runsIn(m_store), ElementsAre("head"));
}

TEST_F(StoreInWindow, IsNotPrunedByAStrayEnter)
{
    openChange();
    askToKeepOneRun();

    QTest::keyClick(&part<QMessageBox>(), Qt::Key_Return);

    ASSERT_TRUE(eventually([&] { return m_window->findChild<QMessageBox*>() == nullptr; }));
    trigger("checkStore");
    EXPECT_TRUE(shows("noticeText", "is sound: 2 runs"));
}

TEST_F(StoreInWindow, LosesOnlyTheRunsThatTheQuestionNamed)
{
    openChange();

    askToKeepOneRun();
    importBundle("later", {{"cpu", {{"test_a.py::T::test_a"}}}});
    click("agree");

    ASSERT_TRUE(shows("noticeText", "Removed 1 run."));
    EXPECT_THAT(runsIn(m_store), ElementsAre("head", "later"));
}

TEST_F(StoreInWindow, IsFoundDamagedAndRescued)
{
    importBundle("whole", {{"cpu", {{"test_a.py::T::test_a"}}}});
    importBundle("broken", {{"xpu", {{"test_a.py::T::test_a"}}}});
    Database(m_store).execute("UPDATE chunks SET attempts = substr(attempts, 2) "
                              "WHERE rowid = (SELECT max(rowid) FROM chunks)");

    trigger("checkStore");
    ASSERT_TRUE(shows("noticeText", "is damaged"));
    trigger("rescueStore");
    chooseFile(m_folder / "rescued.db");

    ASSERT_TRUE(shows("noticeText", "Saved 0 notes and 1 run"));
    EXPECT_TRUE(shows("noticeText", "Not all could be read"));
    EXPECT_THAT(runsIn(m_folder / "rescued.db"), ElementsAre("whole"));
}

} // namespace
} // namespace crosshatch
