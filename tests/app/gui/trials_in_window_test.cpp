#include "app/gui/trials/evidence_column.h"
#include "app/gui/trials/trying.h"
#include "app/gui/trials/verdict_showing.h"
#include "app/usecases/patch/preview.h"
#include "app/usecases/results/stored_runs.h"
#include "app/usecases/sources/ledger.h"
#include "app/usecases/trial/trial_folder.h"
#include "models/store/store.h"
#include "models/store/trial_table.h"
#include "models/trial/site_fingerprint.h"
#include "tests/app/gui/window_test.h"
#include "tests/support/archives.h"
#include "tests/support/paths.h"
#include "views/dialogs/trial_dialog.h"

#include <QApplication>
#include <QCheckBox>
#include <QComboBox>
#include <QDropEvent>
#include <QLineEdit>
#include <QMimeData>
#include <QProgressBar>
#include <QPushButton>
#include <QSpinBox>

namespace crosshatch {
namespace {

class TrialsInWindow : public WindowTest {
protected:
    void SetUp() override
    {
        WindowTest::SetUp();
        qputenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1");
        qputenv("TRIAL_BRAKE", m_brake.c_str());
        m_repository.commit({{"test_a.py", R"(import os, time
import pytest

class TestA:
    @pytest.mark.skip(reason="old")
    def test_stale(self):
        pass

    @pytest.mark.skip(reason="wrong")
    def test_wrong(self):
        while os.path.exists(os.environ["TRIAL_BRAKE"]):
            time.sleep(0.05)
        assert "<b>" == ""

    def test_guarded(self):
        pytest.importorskip("lacking")

    def test_red(self):
        assert False

    def test_on_cpu(self):
        pass
)"}});
        importBundle(
            "head",
            {{"xpu",
              {{"test_a.py::TestA::test_stale", Outcome::Skip, "old"},
               {"test_a.py::TestA::test_wrong", Outcome::Skip, "wrong"},
               {"test_a.py::TestA::test_guarded", Outcome::Skip, "could not import 'lacking'"},
               {"test_a.py::TestA::test_red", Outcome::Fail, "assert False"}}},
             {"cpu", {{"test_a.py::TestA::test_on_cpu"}}}});
        m_bench = std::make_unique<Workbench>();
        m_bench->show(openResults({.store = m_store, .sources = {m_repository.path()}}, {}, {}));
    }

    void TearDown() override
    {
        m_window = nullptr;
        m_bench = nullptr;
    }

    CellAddress cell(std::string_view name) const
    {
        return cellNamed(*m_bench->opened().matrix, name, "xpu");
    }

    void fillFields() const
    {
        fillIn("trialFolder", m_trial.c_str());
        fillIn("trialPython", pythonProgram().c_str());
        part<QSpinBox>("trialTries").setValue(1);
    }

    void tryWithoutAll() const
    {
        tryWithoutSkips(*m_bench, *m_window,
                        {cell("test_stale"), cell("test_wrong"), cell("test_guarded")});
        ASSERT_TRUE(shows("trialSummary", "Runs 2 cells"));
        fillFields();
    }

    ScratchRepository m_repository;
    const std::filesystem::path m_trial = m_folder / "my trial";
    const std::filesystem::path m_brake = m_folder / "brake";
    std::unique_ptr<Workbench> m_bench;
};

TEST_F(TrialsInWindow, SavingAndOpeningATrialRunNothing)
{
    tryWithoutAll();
    EXPECT_TRUE(shows("trialCommand", "'" + m_trial.string() + "/run' "
                                          + m_repository.path().string() + " " + pythonProgram()));
    part<QCheckBox>("trialGuards").click();
    ASSERT_TRUE(shows("trialSummary", "Runs 3 cells"));
    QTest::keyClick(&part<QLineEdit>("trialPython"), Qt::Key_Return);
    EXPECT_FALSE(part<QPushButton>("stopTrial").isVisible());

    click("saveTrial");

    ASSERT_TRUE(shows("trialOutcome", "Saved as"));
    EXPECT_EQ(readTrial(m_trial).repeat, 1U);
    EXPECT_EQ(showVerdictsAmong(*m_bench, *m_window, {m_trial.c_str(), "other"}),
              QStringList{"other"});
    EXPECT_TRUE(shows("conclusion", "3 not-run"));
    EXPECT_FALSE(exists(m_trial / "results"));
}

TEST_F(TrialsInWindow, ARunIsStoppedGoesOnAndEndsInAPatchThatCanBeSaved)
{
    m_folder.write("brake", "");
    tryWithoutAll();
    click("runTrial");
    ASSERT_TRUE(shows("trialOutput", "test_stale on xpu"));
    EXPECT_EQ(part<QProgressBar>("trialProgress").value(), 1);
    EXPECT_FALSE(part<QLineEdit>("trialFolder").isEnabled());
    click("stopTrial");
    ASSERT_TRUE(shows("trialOutcome", "Stopped"));
    remove(m_brake);

    click("runTrial");

    ASSERT_TRUE(shows("conclusion", "1 freed, 1 still-fails"));
    pickRecord("test_wrong", "verdictCells");
    EXPECT_TRUE(shows("verdictDetail", "assert '<b>' == ''"));
    ASSERT_TRUE(shows("freeingSummary", "frees 1 cell"));
    click("saveFreeing");
    chooseFile(m_folder / "prune.patch");
    ASSERT_TRUE(eventually([&] { return exists(m_folder / "prune.patch"); }));
    m_repository.apply(contentsOf(m_folder / "prune.patch"));
    EXPECT_THAT(contentsOf(m_repository / "test_a.py"),
                AllOf(Not(HasSubstr("\"old\"")), HasSubstr("\"wrong\"")));
    EXPECT_EQ(loadTrialRecords(Store(m_store).database()).size(), 2U);
}

TEST_F(TrialsInWindow, TheReportsOfATrialAreNeverImportedAsARun)
{
    tryWithoutAll();
    click("runTrial");
    ASSERT_TRUE(shows("conclusion", "1 freed"));
    std::filesystem::rename(m_trial, m_folder / "head" / "trial");

    EXPECT_THAT(crosshatch({"import", m_folder / "head" / "trial"}).err,
                HasSubstr("is a trial, not a run"));
    const auto whole = crosshatch({"import", m_folder / "head", "--run", "again"});
    EXPECT_THAT(whole.err, HasSubstr("left out: it is a trial"));
    EXPECT_THAT(whole.out, HasSubstr("2 reports added"));

    // As a CI hands it back.
    PackedFiles files;
    for (const auto& entry :
         std::filesystem::recursive_directory_iterator(m_folder / "head" / "trial")) {
        if (entry.is_regular_file())
            files.emplace_back(relative(entry.path(), m_folder / "head"), contentsOf(entry.path()));
    }
    const auto zip = m_folder.write("artifact.zip", packed("zip", files));
    for (const auto& path : {zip, m_folder / "head" / "trial" / "results"}) {
        const auto refused = crosshatch({"import", path});
        EXPECT_THAT(refused.err, HasSubstr("trial: left out: it is a trial, not a run"));
        EXPECT_EQ(refused.out, "");
    }
}

TEST_F(TrialsInWindow, ATableOfSitesGainsAColumnOnlyIfOneWasTried)
{
    const Ledger ledger = readLedger(*m_bench->opened().sources);
    const std::vector<std::vector<std::size_t>> sites{{0}, {1}, {0, 1}};
    const auto sitesOf = [&](std::size_t record) { return sites[record]; };
    RecordTable table{{{"Site"}}, {{QString("old")}, {QString("wrong")}, {QString("both")}}};
    addEvidenceColumn(table, {}, ledger, sitesOf);
    EXPECT_EQ(table.columns.size(), 1U);
    const TrialRecord passed{.key = {.column = "xpu"},
                             .verdict = "freed",
                             .sites = {{"test_a.py", siteFingerprint(ledger.sites[0].location)}}};

    addEvidenceColumn(table, SiteEvidence({&passed, 1}), ledger, sitesOf);

    std::vector<std::string> shown;
    shown.reserve(table.records.size());
    for (const auto& record : table.records)
        shown.push_back(record.at(1).text.toStdString());
    EXPECT_THAT(shown, ElementsAre("passed without it on xpu (1970-01-01)", "",
                                   "tests passed without 1 of them"));
}

TEST_F(TrialsInWindow, APatchIsProvedOnlyOnTheCheckoutThatItIsFor)
{
    const OpenedResults& opened = m_bench->opened();
    proveInWindow(*m_bench, *m_window,
                  previewPatch(m_store, *opened.matrix, opened.request.sources,
                               {.cells = {cell("test_red")}}));
    ASSERT_TRUE(shows("trialSummary", "Runs 1 cell and 4 neighbours"));
    fillFields();
    part<QComboBox>("trialDevice").setCurrentText("This machine is xpu");
    EXPECT_TRUE(shows("trialCommand", "--device=xpu"));
    fillIn("trialCheckout", m_folder.path().c_str());
    click("runTrial");
    EXPECT_TRUE(shows("trialOutcome", "test_a.py is missing"));

    fillIn("trialCheckout", m_repository.path().c_str());
    click("runTrial");

    EXPECT_TRUE(shows("conclusion", "Proved. 5 cells: 1 as-meant, 3 unchanged, 1 not-run."));
}

TEST_F(TrialsInWindow, AreStartedFromThePagesAndShowOnThem)
{
    open({m_folder / "head"}, m_repository.path());
    ASSERT_TRUE(showsRows(5));
    clickCell("test_stale", "xpu");
    trigger("tryWithout");
    ASSERT_TRUE(shows("trialSummary", "Runs 1 cell"));
    fillFields();
    click("runTrial");
    ASSERT_TRUE(shows("conclusion", "1 freed"));

    restart();
    open({m_folder / "head"}, m_repository.path());
    ASSERT_TRUE(showsRows(5));
    trigger("goToSkips");
    EXPECT_NO_THROW(pickRecord("passed without it on xpu"));
    trigger("goToLint");
    EXPECT_NO_THROW(pickRecord("passed without it on xpu"));
    trigger("goToMatrix");
    clickCell("test_red", "xpu");
    trigger("skip");
    trigger("provePatch");
    EXPECT_TRUE(shows("trialSummary", "Runs 1 cell and 4 neighbours"));

    QMimeData dropped;
    dropped.setUrls({QUrl::fromLocalFile(m_trial.c_str())});
    QDragEnterEvent enter({50, 50}, Qt::CopyAction, &dropped, {}, {});
    QDropEvent drop({50, 50}, Qt::CopyAction, &dropped, {}, {});
    QApplication::sendEvent(m_window.get(), &enter);
    QApplication::sendEvent(m_window.get(), &drop);
    EXPECT_TRUE(shows("conclusion", "1 freed"));

    const auto runs = listRuns(m_store).size();
    restart();
    open({m_trial}, m_repository.path());
    EXPECT_TRUE(shows("conclusion", "1 freed"));
    EXPECT_TRUE(shows("freeingSummary", "frees 1 cell"));
    EXPECT_EQ(listRuns(m_store).size(), runs);

    const auto repository = m_repository.path().string();
    EXPECT_THAT(crosshatch({"skips", "--repo", repository, "--format", "jsonl"}).out,
                HasSubstr(R"("trial":"passed without it on xpu)"));
    EXPECT_THAT(crosshatch({"lint", "--repo", repository}).out, HasSubstr("passed without it"));
    EXPECT_THAT(
        crosshatch({"history", listRuns(m_store).back().name, "--filter", "test_stale"}).out,
        HasSubstr("without its skip: freed"));
}

} // namespace
} // namespace crosshatch
