#include "app/usecases/results/notes.h"
#include "app/usecases/results/stored_runs.h"
#include "app/usecases/runs/store_upkeep.h"
#include "models/store/migrations.h"
#include "models/store/schema.h"
#include "models/store/sqlite.h"
#include "models/triage/cell_keys.h"
#include "tests/support/paths.h"
#include "tests/system/store/filled_store.h"

namespace crosshatch {
namespace {

namespace fs = std::filesystem;

class StoreUpkeep : public FilledStoreTest {
protected:
    void useFixture(std::int64_t version)
    {
        const auto name = "version-" + std::to_string(version);
        m_store = m_folder / (name + ".db");
        execute(contentsOf(sourcePath("tests/fixtures/stores/") + name + ".sql"));
    }
};

TEST_F(StoreUpkeep, EveryEarlierVersionIsBackedUpAndThenUpgraded)
{
    for (std::int64_t version = firstStoreVersion; version < currentStoreVersion(); ++version) {
        useFixture(version);
        const StoreHealth old = checkStore(m_store);
        EXPECT_EQ(checkStore(m_store).version, version);
        EXPECT_GT(old.runs, 0U);
        const auto label = ".version-" + std::to_string(version);
        m_folder.write(m_store.filename().string() + label + ".backup", "an older backup");

        const Finished listed = ChildProcess(commandOf({"runs"})).wait();

        const auto backup = m_store.string() + label + "-2.backup";
        EXPECT_THAT(listed.err, HasSubstr("kept as " + backup));
        for (const auto& [file, expected] :
             {std::pair(m_store.string(), currentStoreVersion()), {backup, version}}) {
            const StoreHealth health = checkStore(file);
            EXPECT_EQ(std::tuple(health.version, health.runs, health.notes, health.damage.size()),
                      std::tuple(expected, old.runs, old.notes, 0));
        }
        EXPECT_EQ(rescueStore(backup, backup + ".rescued").runs, runNamesIn(m_store));
    }
}

TEST_F(StoreUpkeep, NothingIsUpgradedWithoutABackup)
{
    useFixture(firstStoreVersion);

    const Finished refused = ChildProcess(commandOf({"runs"}), {.fileBytes = 40'000}).wait();

    EXPECT_THAT(refused.err, HasSubstr("not upgraded without a backup"));
    EXPECT_EQ(checkStore(m_store).version, firstStoreVersion);
}

TEST_F(StoreUpkeep, ANewerStoreIsRefusedByEveryCommandWithItsLogUntouched)
{
    {
        const Database newer(m_store);
        newer.execute("PRAGMA wal_autocheckpoint = 0; PRAGMA user_version = 999");
        newer.keepUntouched();
    }
    const auto before = contentsOf(m_store) + contentsOf(m_store.string() + "-wal");

    for (const auto& arguments :
         std::vector<std::vector<std::string>>{{"runs"},
                                               {"store", "check"},
                                               {"store", "backup"},
                                               {"store", "prune", "--keep", "0"},
                                               {"store", "rescue", m_folder / "new.db"}})
        EXPECT_THAT(crosshatch(arguments).err, HasSubstr("newer Crosshatch"));

    EXPECT_TRUE(contentsOf(m_store) + contentsOf(m_store.string() + "-wal") == before);
}

TEST_F(StoreUpkeep, ABackupIsAStoreAndReplacesNoFile)
{
    const auto backup = m_folder / "it's a copy?.db";
    EXPECT_EQ(crosshatch({"store", "backup", backup}).out, backup.string() + "\n");
    EXPECT_THAT(crosshatch({"store", "backup", backup}).err, HasSubstr("there already"));
    EXPECT_NE(backUpStore(m_store, {}), backUpStore(m_store, {}));

    m_store = backup;
    expectEarlierStateWhole();
    importBundle("later", noisyJobs(1, 1));
    EXPECT_THAT(Database(backup).texts("PRAGMA journal_mode"), ElementsAre("wal"));
}

TEST_F(StoreUpkeep, AMistypedPathIsNotAnEmptyStore)
{
    m_store = m_folder / "mistyped.db";

    EXPECT_THAT(crosshatch({"store", "check"}).err, HasSubstr("no store here"));
    EXPECT_FALSE(fs::exists(m_store));
}

TEST_F(StoreUpkeep, PruningGoesByCountAndAgeTogether)
{
    for (const char* run : {"b", "c", "d"})
        importBundle(run, noisyJobs(1, 1));
    execute("UPDATE runs SET imported_at = imported_at - 10 * 86400 WHERE name != 'd'");
    const auto wouldRemove = [&](std::vector<std::string> rules) {
        rules.insert(rules.begin(), {"store", "prune", "--dry-run"});
        const Finished finished = crosshatch(rules);
        return finished.out + finished.err;
    };

    EXPECT_EQ(wouldRemove({"--keep", "3"}), "would remove earlier\n3 runs kept\n");
    EXPECT_EQ(wouldRemove({"--keep", "9"}), "4 runs kept\n");
    EXPECT_EQ(wouldRemove({"--older-than", "2w"}), "4 runs kept\n");
    EXPECT_THAT(wouldRemove({"--older-than", "9"}), HasSubstr("1 run kept"));
    EXPECT_THAT(wouldRemove({"--older-than", "12H", "--keep", "2"}), HasSubstr("b\n2 runs kept"));
    EXPECT_THAT(wouldRemove({}), HasSubstr("say which"));
    EXPECT_THAT(wouldRemove({"--older-than", "1.5d"}), HasSubstr("not an age"));
    EXPECT_THAT(wouldRemove({"--keep", "-1"}), HasSubstr("--keep"));
    EXPECT_EQ(runNamesIn(m_store).size(), 4U);
}

TEST_F(StoreUpkeep, PruningGivesTheSpaceBackAndKeepsTheNotes)
{
    const auto small = file_size(m_store);
    importBundle("large", noisyJobs(3000, 2));
    execute("UPDATE runs SET imported_at = 0 WHERE name = 'large'");
    ASSERT_GT(file_size(m_store), 2 * small);

    EXPECT_THAT(crosshatch({"store", "prune", "--older-than", "30d"}).out,
                HasSubstr("removed large"));

    EXPECT_LT(file_size(m_store), small * 5 / 4);
    expectEarlierStateWhole();
    pruneStore(m_store, {.keepNewest = 0});
    EXPECT_THAT(runNamesIn(m_store), IsEmpty());
    EXPECT_TRUE(notesIn(m_store) == m_notes);
}

TEST_F(StoreUpkeep, ANoteStaysOnATestThatMovedAfterTheRunsBeforeTheMoveAreGone)
{
    m_store = m_folder / "moved.db";
    const auto before = matrixOf({{"cpu", {{"test_old.py::T::test_moved", Outcome::Fail}}}});
    const std::vector<Note> notes{{keyOf(*before, {}), {.comment = "needs a kernel"}, 1}};
    storeNotes(m_store, notes);
    importBundle("after", {{"cpu", {{"test_new.py::T::test_moved", Outcome::Fail}}}});

    pruneStore(m_store, {.keepNewest = 1});

    const NoteBook book = loadNoteBook(m_store, *loadMatrix(m_store, "", "after"));
    ASSERT_NE(book.at({}), nullptr);
    EXPECT_EQ(book.at({})->text.comment, "needs a kernel");
}

} // namespace
} // namespace crosshatch
