#include "app/usecases/results/stored_runs.h"
#include "tests/app/gui/window_test.h"
#include "tests/system/support/mock_server.h"
#include "views/parts/record_view.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QInputDialog>

namespace crosshatch {
namespace {

class Welcome : public ChangeWindowTest {
protected:
    bool isTitled(const std::string& runs) const
    {
        return eventually(
            [&] { return m_window->windowTitle().toStdString() == runs + " — Crosshatch"; });
    }

    void pickRun(const std::string& run) const
    {
        trigger("goToStart");
        pickRecord(run + "|", "runs");
    }
};

TEST_F(Welcome, OpensAFolderAndThenItsBase)
{
    click("openFolder");
    chooseFile(m_head);
    ASSERT_TRUE(showsRows(3));

    trigger("baseFolder");
    chooseFile(m_base);

    EXPECT_TRUE(isTitled("base → head"));
}

TEST_F(Welcome, PullsTheArtifactsOfARun)
{
    qputenv("no_proxy", "*");
    MockServer github;
    const std::string run = "/repos/acme/widgets/actions/runs/7";
    github.serve(run, R"({"id":7,"status":"completed","head_sha":")" + m_commit + "\"}");
    github.serve(run + "/artifacts",
                 R"({"artifacts":[{"id":1,"name":"results-xpu","archive_download_url":")"
                     + github.url() + "/1\"}]}");
    runProgram({"tar", "-czf", m_folder / "artifact", "-C", m_head / "xpu", "junit.xml"});
    github.serve("/1", contentsOf(m_folder / "artifact"));

    click("pull");
    EXPECT_EQ(part<QDialog>().focusWidget(), &part<QWidget>("target"));
    fillIn("url", github.url().c_str());
    fillIn("target", "7");
    EXPECT_FALSE(part<QAbstractButton>("agree").isEnabled());
    fillIn("project", "acme/widgets");
    click("agree");

    ASSERT_TRUE(showsRows(3));
    EXPECT_TRUE(isTitled("github-7"));
    EXPECT_EQ(listRuns(m_store).at(0).project, "acme/widgets");
}

TEST_F(Welcome, ReopensARecentComparisonWithItsRepository)
{
    openChange();
    pickRun("base");
    trigger("openRuns");
    ASSERT_TRUE(isTitled("base"));
    trigger("goToStart");

    QTest::keyClick(&pickRecord("base → head|" + m_repository.path().string(), "recent"),
                    Qt::Key_Return);

    EXPECT_TRUE(isTitled("base → head"));
}

TEST_F(Welcome, RenamesCorrectsAndDeletesRuns)
{
    openChange();

    pickRun("head");
    trigger("renameRun");
    part<QInputDialog>().setTextValue("nightly");
    part<QInputDialog>().accept();
    ASSERT_TRUE(isTitled("base → nightly"));

    pickRun("nightly");
    trigger("correctColumn");
    part<QComboBox>("column").setCurrentText("xpu");
    fillIn("newName", "xpu/bmg");
    click("agree");
    pickRecord("cpu, xpu/bmg", "runs");

    pickRun("base");
    trigger("deleteRuns");
    click("agree");
    EXPECT_TRUE(isTitled("nightly"));
    EXPECT_EQ(listRuns(m_store).size(), 1U);
}

TEST_F(Welcome, KeepsTheWarningsOfAnImportForLater)
{
    const auto report =
        pytestReport({{"test_a.py::T::test_a", Outcome::Fail}, {"test_a.py::T::test_b"}});
    m_folder.write("cut/cpu/junit.xml", report.substr(0, report.rfind("<testcase") + 20));
    open({m_folder / "cut"});
    ASSERT_TRUE(shows("noticeText", "junit.xml"));

    restart();
    open({});
    ASSERT_TRUE(showsRows(1));
    pickRun("cut");

    EXPECT_TRUE(shows("runDetails", "a testcase is cut off"));
    EXPECT_TRUE(shows("runDetails", "from folder \"cpu\""));
}

TEST_F(Welcome, ExportsAComparisonThatOpensAsOne)
{
    openChange();
    pickRun("head");
    part<RecordView>("runs").selectAll();
    trigger("exportRuns");
    click("agree");
    chooseFile(m_folder / "both.crosshatch");
    ASSERT_TRUE(shows("toast", "Saved as"));

    m_store = m_folder / "colleague.db";
    restart();
    click("openFiles");
    chooseFile(m_folder / "both.crosshatch");

    EXPECT_TRUE(isTitled("base → head"));
}

} // namespace
} // namespace crosshatch
