#include "app/usecases/results/stored_runs.h"
#include "tests/support/paths.h"
#include "tests/system/store/filled_store.h"

#include <csignal>

namespace crosshatch {
namespace {

namespace fs = std::filesystem;

class StoreFaults : public FilledStoreTest {
protected:
    /// Runs the command on the store as it is now, once for each write or sync that it makes, and
    /// kills it there. `inspect` sees what each kill leaves.
    void killAtEveryWrite(const std::vector<std::string>& arguments,
                          const std::function<void()>& inspect)
    {
        const auto pristine = contentsOf(m_store);
        int kills = 0;
        // Every one of the first, and then ever fewer: most are pages of one commit.
        for (int write = 1;; write += 1 + write / 40) {
            SCOPED_TRACE("killed at write " + std::to_string(write));
            for (const char* suffix : {"-wal", "-shm"})
                fs::remove(m_store.string() + suffix);
            m_folder.write("store.db", pristine);
            auto command = commandOf(arguments);
            command.insert(command.begin(),
                           {"/usr/bin/env", "LD_PRELOAD=" + builtPath("tests/libkill_switch.so"),
                            "ASAN_OPTIONS=verify_asan_link_order=0",
                            "KILL_AT_WRITE=" + std::to_string(write)});
            const Finished finished = ChildProcess(command).wait();
            if (finished.status != -SIGKILL) {
                EXPECT_EQ(finished.status, 0) << finished.err;
                EXPECT_GT(kills, 10);
                return;
            }
            ++kills;
            inspect();
        }
    }

    Finished runLimited(const std::vector<std::string>& arguments, const ChildLimits& limits) const
    {
        return ChildProcess(commandOf(arguments), limits).wait();
    }

    const fs::path m_bundle = writeBundle("later", noisyJobs(400, 2));
};

TEST_F(StoreFaults, AKilledImportLeavesItsRunWholeOrAbsent)
{
    std::set<std::size_t> cellsFound;
    killAtEveryWrite({"import", m_bundle}, [&] {
        expectEarlierStateWhole();
        const bool isThere = runNamesIn(m_store).size() == 2;
        cellsFound.insert(isThere ? outcomesIn(*loadMatrix(m_store, "", "later")).size() : 0);
    });

    EXPECT_THAT(cellsFound, ElementsAre(0, 800));
}

TEST_F(StoreFaults, AKilledLateShardIsAddedWholeOrNotAtAll)
{
    const auto shard = writeBundle("shard", {{"mps", {{"test_b.py::T::test_b"}}}});
    std::set<std::size_t> cellsFound;
    killAtEveryWrite({"import", shard, "--run", "earlier"}, [&] {
        EXPECT_EQ(damageOf(m_store), "");
        cellsFound.insert(outcomesIn(*loadMatrix(m_store, "", "earlier")).size());
    });

    EXPECT_THAT(cellsFound, ElementsAre(400, 401));
}

TEST_F(StoreFaults, AKilledPruneLosesNothingThatWasToStay)
{
    importRuns(m_store, {{{m_bundle}}});
    execute("UPDATE runs SET imported_at = 0 WHERE name = 'later'");

    killAtEveryWrite({"store", "prune", "--older-than", "1d"}, [&] { expectEarlierStateWhole(); });

    EXPECT_THAT(runNamesIn(m_store), ElementsAre("earlier"));
}

TEST_F(StoreFaults, AKilledUpgradeIsDoneAgain)
{
    fs::remove(m_store);
    execute(contentsOf(sourcePath("tests/fixtures/stores/version-3.sql")));

    killAtEveryWrite({"runs"}, [&] {
        EXPECT_THAT(runNamesIn(m_store), ElementsAre("base", "head"));
        EXPECT_EQ(damageOf(m_store), "");
    });
}

TEST_F(StoreFaults, ASizeLimitIsAClearErrorAndCostsNothing)
{
    const auto large = writeBundle("large", noisyJobs(2000, 3));
    for (const std::uintmax_t limit : {1'000, 33'000, 70'000}) {
        const Finished refused = runLimited({"import", large}, {.fileBytes = limit});

        EXPECT_EQ(refused.status, 2) << limit;
        EXPECT_THAT(refused.err, HasSubstr(m_store.string() + ": no room to write"));
        EXPECT_THAT(runNamesIn(m_store), ElementsAre("earlier"));
        expectEarlierStateWhole();
    }
    EXPECT_EQ(crosshatch({"import", large}).status, 0);
}

TEST_F(StoreFaults, AStoreIsReadEvenWithNoRoomForItsLocks)
{
    const Finished listed = runLimited({"runs"}, {.fileBytes = 1'000});

    EXPECT_THAT(listed.out, HasSubstr("earlier")) << listed.err;
}

TEST_F(StoreFaults, ARunThatFitsTheLogButNotTheFileIsKept)
{
    const Finished imported = runLimited({"import", m_bundle}, {.fileBytes = file_size(m_store)});

    EXPECT_EQ(imported.status, 0) << imported.err;
    EXPECT_GT(fs::file_size(m_store.string() + "-wal"), 0U);
    EXPECT_THAT(runNamesIn(m_store), ElementsAre("earlier", "later"));
    expectEarlierStateWhole();
}

TEST_F(StoreFaults, ABackupThatDoesNotFitLeavesNoFile)
{
    fs::create_directory(m_folder / "backups");

    const Finished refused =
        runLimited({"store", "backup", m_folder / "backups"}, {.fileBytes = 40'000});

    EXPECT_THAT(refused.err, AllOf(HasSubstr("no backup was made"), HasSubstr("no room")));
    EXPECT_TRUE(fs::is_empty(m_folder / "backups"));
}

TEST_F(StoreFaults, AReadOnlyStoreIsReadAndNotChanged)
{
    const auto before = contentsOf(m_store);
    for (const fs::path& locked : {m_folder.path(), m_store}) {
        fs::permissions(locked, fs::perms::owner_write, fs::perm_options::remove);
        const Finished listed = runLimited({"runs"}, {.unprivileged = true});
        const Finished checked = runLimited({"store", "check"}, {.unprivileged = true});
        const Finished refused = runLimited({"import", m_bundle}, {.unprivileged = true});
        fs::permissions(locked, fs::perms::owner_write, fs::perm_options::add);

        EXPECT_THAT(listed.out, HasSubstr("earlier")) << listed.err;
        EXPECT_THAT(checked.out, HasSubstr("sound")) << checked.err;
        EXPECT_EQ(refused.status, 2);
        EXPECT_THAT(refused.err, AllOf(HasSubstr(m_store.string()), HasSubstr("read-only")));
        EXPECT_TRUE(contentsOf(m_store) == before);
        EXPECT_FALSE(fs::exists(m_store.string() + "-shm"));
    }
}

TEST_F(StoreFaults, NoStoreIsMadeInAReadOnlyFolder)
{
    m_store = m_folder / "locked/new.db";
    fs::create_directory(m_store.parent_path());
    fs::permissions(m_store.parent_path(), fs::perms::owner_write, fs::perm_options::remove);

    const Finished refused = runLimited({"import", m_bundle}, {.unprivileged = true});

    EXPECT_THAT(refused.err, AllOf(HasSubstr(m_store.string()), HasSubstr("read-only")));
}

TEST_F(StoreFaults, ACancelledImportLeavesNothing)
{
    std::stop_source stop;
    const auto cancel = [&](std::uintmax_t, std::uintmax_t) { stop.request_stop(); };

    EXPECT_THROW(importRuns(m_store, {{{m_bundle}}}, cancel, stop.get_token()), Cancelled);

    EXPECT_THAT(runNamesIn(m_store), ElementsAre("earlier"));
    expectEarlierStateWhole();
}

} // namespace
} // namespace crosshatch
