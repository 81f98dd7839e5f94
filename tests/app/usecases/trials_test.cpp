#include "app/usecases/results/stored_evidence.h"
#include "app/usecases/results/stored_runs.h"
#include "app/usecases/sources/ledger.h"
#include "app/usecases/trial/trial_folder.h"
#include "models/domain/text.h"
#include "models/store/store.h"
#include "models/trial/trial_findings.h"
#include "tests/support/paths.h"
#include "tests/support/store_test.h"

namespace crosshatch {
namespace {

/// Plans trials, and judges results as the runner would have written them.
class PlanningTrials : public StoreTest {
protected:
    void SetUp() override
    {
        const auto commit =
            m_repository.commit({{"test_a.py", R"(import pytest
from helper import value

class TestA:
    def test_red(self):
        assert value() == 2

    def test_green(self):
        pass

class TestB:
    @pytest.mark.skip(reason="old")
    @pytest.mark.parametrize("n", [1, 2])
    def test_old(self, n):
        pass

    def test_guarded(self):
        pytest.importorskip("yaml")
)"},
                                 {"test_b.py", "class TestB:\n    def test_far(self): pass\n"},
                                 {"helper.py", "def value():\n    return 1\n"}});
        const ReportedCases cases{
            {"test_a.py::TestA::test_red", Outcome::Fail, "assert 1 == 2"},
            {"test_a.py::TestA::test_green"},
            {"test_a.py::TestB::test_old[1]", Outcome::Skip, "old"},
            {"test_a.py::TestB::test_old[2]", Outcome::Skip, "old"},
            {"test_a.py::TestB::test_guarded", Outcome::Skip, "could not import 'yaml'"},
            {"test_b.py::TestB::test_far"}};
        ASSERT_EQ(crosshatch({"import", writeBundle("head", {{"xpu", cases}}), "--run", "head",
                              "--commit", commit})
                      .status,
                  0);
    }

    Finished trial(std::vector<std::string> arguments) const
    {
        arguments.insert(arguments.begin(),
                         {"trial", "head", "--repo", m_repository.path(), "-o", m_trial});
        return crosshatch(arguments);
    }

    /// "name role expected" for each cell.
    std::vector<std::string> plannedCells() const
    {
        std::vector<std::string> cells;
        for (const TrialCell& cell : readTrial(m_trial).cells)
            cells.push_back(cell.name + " " + std::string(trialRoleNames[raw(cell.role)]) + " "
                            + cell.expectation());
        return cells;
    }

    std::vector<std::string> cellsForEdit(const std::string& file, const std::string& from,
                                          const std::string& to,
                                          std::vector<std::string> arguments = {}) const
    {
        auto text = contentsOf(m_repository / file);
        m_repository.write(file, text.replace(text.find(from), from.size(), to));
        const auto patch = m_folder / "x.patch";
        m_repository.git({"diff", "--output", patch});
        m_repository.git({"checkout", "."});
        arguments.insert(arguments.end(), {"--patch", patch, "--sample", "0"});
        const Finished written = trial(arguments);
        EXPECT_EQ(written.status, 0) << written.err;
        return plannedCells();
    }

    /// The first case of test_old passes, and the second fails. The day is 2026-01-01.
    void liftHalfOfASite() const
    {
        trial({"--lift", "--repeat", "1"});
        std::string lines;
        for (const char* result : {R"(0, "side": "with", "outcome": "pass")",
                                   R"(0, "side": "without", "outcome": "skip")",
                                   R"(1, "side": "with", "outcome": "fail", "message": "boom")"})
            lines += R"({"trial": ")" + readTrial(m_trial).id + R"(", "at": 1767270000, "test": )"
                     + result + "}\n";
        m_folder.write("trial/results/one.jsonl", lines);
    }

    Finished verdict() const
    {
        return crosshatch({"verdict", m_trial, "--repo", m_repository.path()});
    }

    ScratchRepository m_repository;
    std::filesystem::path m_trial = m_folder / "trial";
};

TEST_F(PlanningTrials, ALiftLeavesGuardsAloneUnlessItIsAsked)
{
    EXPECT_THAT(trial({"--lift"}).err, HasSubstr("left alone 1 cell behind 1 guard"));
    EXPECT_THAT(plannedCells(),
                ElementsAre("test_old[1] selected pass", "test_old[2] selected pass"));

    trial({"--lift", "--guards", "--filter", "site:test_a.py:18"});
    EXPECT_THAT(plannedCells(), ElementsAre("test_guarded selected pass"));
}

TEST_F(PlanningTrials, CellsThatAreLeftOutForOneReasonShareAWarning)
{
    m_repository.write("test_a.py", "class TestB:\n    def test_old(self, n):\n        pass\n");

    const Finished written =
        trial({"--lift", "--filter", "test_old", "--rev", m_repository.commit({})});

    EXPECT_THAT(split(written.err, "\n"),
                ElementsAre(HasSubstr("test_old[1] on xpu and 1 more: left out"),
                            HasSubstr("the trial is empty")));
}

TEST_F(PlanningTrials, TheMeaningAndTheReachOfAPatchAreReadFromItsEdits)
{
    EXPECT_THAT(
        cellsForEdit("test_a.py", "    def test_red", "    @pytest.mark.xfail\n    def test_red"),
        ElementsAre("test_red selected xfail"));
    EXPECT_THAT(cellsForEdit("test_a.py", "class TestA", "@pytest.mark.skip\nclass TestA"),
                UnorderedElementsAre("test_red selected skip", "test_green reached unchanged"));
    EXPECT_THAT(cellsForEdit("test_a.py", "== 2", "== 1"), ElementsAre("test_red selected pass"));
    EXPECT_THAT(cellsForEdit("helper.py", "1", "2"),
                AllOf(testing::SizeIs(5), Not(Contains(HasSubstr("test_far")))));
    EXPECT_THAT(cellsForEdit("test_a.py", "    @pytest.mark.skip(reason=\"old\")\n", "",
                             {"--filter", "name:\"test_old[1]\""}),
                ElementsAre("test_old[1] selected pass", "test_old[2] reached unchanged"));
}

TEST_F(PlanningTrials, BadUsageIsRefusedAndNoFolderOfTheUsersIsWrittenOver)
{
    const auto prose = m_folder.write("prose.patch", "no diff\n");
    EXPECT_THAT(trial({}).err, HasSubstr("either --patch FILE or --lift"));
    EXPECT_THAT(trial({"--patch", prose}).err, HasSubstr("prose.patch: is no unified diff"));
    EXPECT_THAT(trial({"--lift", "--timeout", "0"}).err, HasSubstr("above zero"));
    EXPECT_FALSE(exists(m_trial));

    m_folder.write("trial/run", "mine");
    EXPECT_EQ(trial({"--lift"}).status, 2);
    EXPECT_EQ(contentsOf(m_trial / "run"), "mine");
    EXPECT_THAT(verdict().err, HasSubstr("is no trial"));
}

TEST_F(PlanningTrials, ResultsAreNeitherWrittenOverNorTakenForThoseOfAnotherTrial)
{
    liftHalfOfASite();
    EXPECT_THAT(trial({"--lift", "--guards"}).err, HasSubstr("holds the results of another trial"));
    EXPECT_EQ(trial({"--lift", "--repeat", "1"}).status, 0);
    const auto results = contentsOf(m_trial / "results/one.jsonl");

    remove_all(m_trial);
    trial({"--lift", "--guards"});
    m_folder.write("trial/results/one.jsonl", results + "{\"trial\": \"cut sho");
    const Finished judged = verdict();

    EXPECT_EQ(judged.status, 1);
    EXPECT_THAT(judged.out, HasSubstr("3 not-run"));
    EXPECT_THAT(judged.err,
                AllOf(HasSubstr("3 lines of another trial"), HasSubstr("1 damaged line")));
}

TEST_F(PlanningTrials, EvidenceFollowsASiteThatMovesAndOutlivesItsRun)
{
    liftHalfOfASite();
    ASSERT_EQ(verdict().status, 0);
    ASSERT_EQ(verdict().status, 0);
    const MatrixPtr matrix = loadMatrix(m_store, "", "head");
    const std::array cells{cellNamed(*matrix, "test_old[2]", "xpu")};
    std::array<CellHistory, 1> histories;
    addTrialsToHistories(Store(m_store), *matrix, cells, histories);
    EXPECT_THAT(histories[0].trials, ElementsAre(AllOf(HasSubstr("2026-01-01"),
                                                       HasSubstr("still-fails in 1 try (boom)"))));

    ASSERT_EQ(crosshatch({"delete", "head"}).status, 0);
    m_repository.write("test_a.py", "import os\n" + contentsOf(m_repository / "test_a.py"));
    std::vector<Diagnostic> warnings;
    const SiteEvidence evidence = loadSiteEvidence(m_store, warnings);
    Sources sources({m_repository.path()}, nullptr);
    std::vector<std::string> shown;
    for (const DeclaredSite& site : readLedger(sources).sites)
        shown.push_back(evidence.of(site.location));

    EXPECT_THAT(shown, ElementsAre("1 of 2 passed without it on xpu (2026-01-01)", ""));
}

TEST_F(PlanningTrials, LintFindsASiteStaleForTheCellsThatPassedWithoutIt)
{
    liftHalfOfASite();
    verdict();
    const MatrixPtr matrix = loadMatrix(m_store, "", "head");
    Sources sources({m_repository.path()}, matrix.get());
    std::vector<Diagnostic> warnings;

    const LintReport report = withTrialFindings({}, readLedger(sources),
                                                loadSiteEvidence(m_store, warnings), matrix.get());

    ASSERT_EQ(report.findings.size(), 1U);
    EXPECT_EQ(report.findings[0].location.place(), "test_a.py:12");
    EXPECT_EQ(report.findings[0].message,
              "in a trial: 1 of 2 passed without it on xpu (2026-01-01)");
    EXPECT_THAT(report.findings[0].cells, ElementsAre(cellNamed(*matrix, "test_old[1]", "xpu")));
}

TEST_F(PlanningTrials, TheResultsOfTrialsMoveWithTheirProject)
{
    liftHalfOfASite();
    verdict();
    const auto project = listRuns(m_store).at(0).project;

    ASSERT_EQ(crosshatch({"rename-project", project, "atlas"}).status, 0);

    EXPECT_EQ(loadTrialRecords(Store(m_store).database(), "atlas").size(), 2U);
    EXPECT_THAT(loadTrialRecords(Store(m_store).database(), project), IsEmpty());
}

TEST_F(PlanningTrials, AStoreOfVersion4OpensWholeAndThenKeepsTrials)
{
    m_store = m_folder / "old.db";
    Database(m_store).execute(
        contentsOf(sourcePath("tests/fixtures/stores/version-4.sql")).c_str());
    const TrialRecord record{{"f.py", "", "T", "test_a", "xpu"}, "lift", "v2", 5, "freed", 3, "",
                             {{"a b.py", "1f"}, {"c.py", "2e"}}};

    const Store store(m_store);
    saveTrialRecords(store.database(), "id", 0, "default", {&record, 1});

    EXPECT_EQ(outcomesIn(*loadMatrix(m_store, "base", "head")).size(), 171U);
    EXPECT_THAT(loadTrialRecords(store.database()), ElementsAre(record));
}

} // namespace
} // namespace crosshatch
