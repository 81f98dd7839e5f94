#include "app/gui/state/basket_file.h"
#include "app/gui/state/preferences.h"
#include "app/usecases/results/stored_runs.h"
#include "app/usecases/runs/edit_runs.h"
#include "models/files/locations.h"
#include "tests/app/gui/window_test.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QLineEdit>

#include <fstream>

namespace crosshatch {
namespace {

class ProjectsInWindow : public ChangeWindowTest {
protected:
    /// Leaves the head open, with a note, and a run "other" in a project of its own.
    void openNotedChange()
    {
        crosshatch({"import", m_head, "--run", "other", "--project", "birch"});
        openChange();
        crosshatch({"note", "head", "--filter", "test_add", "--comment", "private words"});
    }

    std::vector<std::string> basketOf(const std::string& run,
                                      const std::string& addition = "") const
    {
        const auto runs = listRuns(m_store);
        const BasketPlace place{m_store, runs, *std::ranges::find(runs, run, &RunInfo::name)};
        std::function<void(BasketItems&)> change;
        if (!addition.empty()) {
            change = [&](BasketItems& items) {
                items.push_back(std::make_shared<BasketItem>(BasketItem{addition}));
            };
        }
        std::vector<std::string> titles;
        for (const auto& item : editBasket(place, change))
            titles.push_back(item->title);
        return titles;
    }
};

TEST_F(ProjectsInWindow, AreCorrectedAndRenamedOnTheStartPage)
{
    openNotedChange();
    trigger("goToStart");
    pickRecord("head|", "runs");

    trigger("setProject");
    EXPECT_FALSE(part<QAbstractButton>("agree").isEnabled());
    part<QComboBox>("project").setCurrentText("birch");
    click("agree");
    pickRecord("head|birch", "runs");
    EXPECT_THAT(crosshatch({"notes", "other"}).out, HasSubstr("private words"));

    trigger("setProject");
    part<QComboBox>("project").setCurrentText("trees");
    part<QAbstractButton>("wholeProject").click();
    click("agree");
    pickRecord("other|trees", "runs");
}

TEST_F(ProjectsInWindow, ShowOnlyTheirOwnBasketAndReason)
{
    openNotedChange();
    clickCell("test_add", "xpu");
    trigger("collect");
    ASSERT_TRUE(eventually([&] { return !basketOf("base").empty(); }));
    trigger("goToPatch");
    fillIn("reason", "private words");
    ASSERT_TRUE(shows("preview", "private words"));

    trigger("goToStart");
    pickRecord("other|", "runs");
    trigger("openRuns");
    ASSERT_TRUE(eventually([&] { return m_window->windowTitle().startsWith("other"); }));
    trigger("goToPatch");

    EXPECT_TRUE(shows("state", "The basket is empty"));
    EXPECT_EQ(part<QLineEdit>("reason").text().toStdString(), "");
    EXPECT_EQ(basketOf("head").size(), 1U);
}

TEST_F(ProjectsInWindow, KeepAnOldBasketWholeAndThroughARenaming)
{
    crosshatch({"import", m_head, "--run", "old", "--project", "atlas"});
    const auto file = settingsFolder() / "baskets" / (keyOfStore(m_store).toStdString() + ".json");
    std::filesystem::create_directories(file.parent_path());
    std::ofstream(file)
        << R"({"items":[{"cells":[["test_a.py","","T","test_add","xpu"]],)"
           R"("sites":[["test_a.py",3,40,"QHNraXA="]],"title":"old"}],"version":1})";
    EXPECT_THAT(basketOf("old", "added"), ElementsAre("old", "added"));
    crosshatch({"import", m_head, "--run", "other", "--project", "birch"});

    EXPECT_THAT(basketOf("other", "of birch"), ElementsAre("of birch"));
    renameProject(m_store, "atlas", "maps");

    const auto runs = listRuns(m_store);
    const BasketItems items = editBasket({m_store, runs, runs.front()}, {});
    ASSERT_EQ(items.size(), 2U);
    EXPECT_EQ(items[0]->cells.at(0).name, "test_add");
    EXPECT_EQ(items[0]->sites.at(0).text, "@skip");
}

TEST_F(ProjectsInWindow, HaveATrendOfTheirOwnRunsAlone)
{
    crosshatch({"import", m_base, "--run", "other", "--project", "birch"});
    open({m_head}, m_repository.path());
    ASSERT_TRUE(showsRows(5));

    trigger("goToOverview");

    EXPECT_TRUE(shows("state", "A trend needs two runs of this project"));
}

TEST_F(ProjectsInWindow, LeaveNotesOutOfAReportOrAnExportOnRequest)
{
    openNotedChange();
    trigger("report");
    click("copyReport");
    ASSERT_TRUE(copied("private words"));

    trigger("report");
    part<QAbstractButton>("withNotes").click();
    click("agree");
    chooseFile(m_folder / "report.md");
    ASSERT_TRUE(shows("toast", "report.md"));
    EXPECT_THAT(contentsOf(m_folder / "report.md"),
                AllOf(HasSubstr("test_add"), Not(HasSubstr("private words"))));

    trigger("goToStart");
    pickRecord("head|", "runs");
    trigger("exportRuns");
    part<QAbstractButton>("withNotes").click();
    click("agree");
    chooseFile(m_folder / "head.crosshatch");
    EXPECT_TRUE(shows("toast", "with 0 notes"));
}

} // namespace
} // namespace crosshatch
