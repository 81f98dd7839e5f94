#include "app/usecases/results/load_history.h"
#include "app/usecases/results/stored_runs.h"
#include "importers/history/revision_range.h"
#include "tests/support/store_test.h"

namespace crosshatch {
namespace {

class CellHistories : public StoreTest {
protected:
    /// Imports a run of one test, at the repository's last commit.
    void addRun(Outcome outcome, const std::string& file = "test_a.py")
    {
        m_last = "run" + std::to_string(++m_runs);
        ReportedCases cases{{"test_z.py::Z::test_x"}};
        if (outcome != Outcome::Absent)
            cases.push_back({file + "::T::test_x", outcome, "boom"});
        ASSERT_EQ(crosshatch({"import", writeBundle(m_last, {{"cpu", cases}}), "--run", m_last,
                              "--commit", m_repository.git({"rev-parse", "HEAD"})})
                      .status,
                  0);
    }
    std::string addCommit() { return m_repository.commit({{"n", std::to_string(++m_commits)}}); }

    CellHistory history() const
    {
        const std::array cells{CellAddress{0, 0}};
        return loadHistories(m_store, *loadMatrix(m_store, "", m_last), cells, m_repository.path())
            .at(0);
    }

    ScratchRepository m_repository;
    std::string m_last;
    int m_runs = 0;
    int m_commits = 0;
};

TEST_F(CellHistories, SayWhatTheImportedListsKnow)
{
    addCommit();
    addRun(Outcome::Fail);
    m_folder.write("lists/slow.json", R"json({"test_x (__main__.T)":75.6})json");
    m_folder.write("lists/disabled.json",
                   R"json({"test_x (__main__.T)":["https://example.org/1",[]]})json");

    ASSERT_EQ(crosshatch({"import", m_folder / "lists", "--run", m_last}).status, 0);

    EXPECT_THAT(history().known,
                ElementsAre("disabled: https://example.org/1", "listed as slow: 76 s"));
}

TEST_F(CellHistories, NameTheCommitsInWhichAMovedTestWentRed)
{
    addCommit();
    addRun(Outcome::Pass, "test_old.py");
    const auto first = addCommit();
    addRun(Outcome::Absent);
    const auto second = addCommit();
    addRun(Outcome::Fail, "test_old.py");
    addCommit();
    addRun(Outcome::Error);

    const CellHistory found = history();

    ASSERT_EQ(found.entries.size(), 4U);
    EXPECT_EQ(found.entries[0].movedFrom, "test_old.py::T::test_x");
    EXPECT_EQ(found.entries[1].outcome, Outcome::Absent);
    EXPECT_EQ(found.entries[2].message, "boom");
    EXPECT_EQ(found.firstRed, 2U);
    EXPECT_EQ(found.beforeRed, 0U);
    ASSERT_EQ(found.suspects.size(), 2U);
    EXPECT_EQ(found.suspects[0].id, second);
    EXPECT_EQ(found.suspects[1].id, first);
    EXPECT_EQ(found.unsteady, 0U);
}

TEST_F(CellHistories, CountRetriesLoneFailuresAndDisagreementsAsUnsteady)
{
    using enum Outcome;
    for (const Outcome outcome : {Flaky, Fail, Pass, Fail, Fail, Skip, Pass}) {
        addCommit();
        addRun(outcome);
    }
    addRun(Fail);

    const CellHistory found = history();

    EXPECT_EQ(found.ran, 7U);
    EXPECT_EQ(found.unsteady, 3U);
    EXPECT_EQ(found.whyNoSuspects, "run8 has no commit that run7 lacks");
}

TEST_F(CellHistories, RangeOverTheSameCommitsAsGit)
{
    for (int count = 0; count < 30; ++count)
        addCommit();
    m_repository.git({"checkout", "-q", "-b", "side", "HEAD~28"});
    const auto side = m_repository.commit({{"side", "1"}});
    m_repository.git({"checkout", "-q", "-"});
    const auto base = addCommit();
    m_repository.git({"merge", "-q", "--no-edit", "side"});
    const auto merge = m_repository.git({"rev-parse", "HEAD"});

    const Repository repository(m_repository.path());
    EXPECT_THAT(commitsBetween(repository, base, merge), ElementsAre(merge, side));
    EXPECT_THAT(commitsBetween(repository, merge, side), IsEmpty());
}

} // namespace
} // namespace crosshatch
