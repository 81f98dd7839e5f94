#include "app/usecases/results/notes.h"
#include "app/usecases/results/stored_runs.h"
#include "app/usecases/runs/store_upkeep.h"
#include "models/domain/text.h"
#include "models/store/store_watch.h"
#include "models/store/store_writer.h"
#include "tests/system/store/filled_store.h"

#include <future>
#include <list>

namespace crosshatch {
namespace {

using SharingAStore = FilledStoreTest;

TEST_F(SharingAStore, AWriterWaitsItsTurnAndSaysSoWhileReadersGoOn)
{
    const auto bundle = writeBundle("later", noisyJobs(10, 2));
    Store store(m_store);
    std::optional<StoreWriter> first(std::in_place, store, [] { return false; });
    first->createRun("half", "");

    ChildProcess second(commandOf({"import", bundle}));
    waitUntil([&] { return contains(second.errorsSoFar(), "waiting for another program"); });
    const Finished listed = ChildProcess(commandOf({"runs"})).wait();
    first.reset();

    EXPECT_THAT(listed.out, AllOf(HasSubstr("earlier"), Not(HasSubstr("half"))));
    EXPECT_EQ(listed.err, "");
    EXPECT_EQ(second.wait().status, 0);
    EXPECT_THAT(runNamesIn(m_store), ElementsAre("earlier", "later"));
}

TEST_F(SharingAStore, ProgramsThatStartTogetherOnNoStoreAllGetTheirRunIn)
{
    std::filesystem::remove(m_store);
    std::list<ChildProcess> imports;
    const auto bundle = writeBundle("bundle", noisyJobs(50, 2));
    for (const char* run : {"a", "b", "c", "d", "e", "f"})
        imports.emplace_back(commandOf({"import", bundle, "--run", run}));

    for (ChildProcess& import : imports)
        EXPECT_EQ(import.wait().status, 0) << import.errorsSoFar();

    EXPECT_THAT(runNamesIn(m_store), UnorderedElementsAre("a", "b", "c", "d", "e", "f"));
    EXPECT_EQ(damageOf(m_store), "");
}

TEST_F(SharingAStore, ReadersNeverSeeHalfOfAnImport)
{
    // Each import adds 100 cells to one run, in two columns and with names that are new.
    const auto addShards = [&](const std::string& writer) {
        for (int shard = 0; shard < 5; ++shard) {
            const auto name = writer + std::to_string(shard);
            Jobs jobs = noisyJobs(50, 2);
            for (auto& [device, cases] : jobs) {
                for (ReportedCase& each : cases)
                    each.nodeId += "_" + name;
            }
            importRuns(m_store, {{{writeBundle(name, jobs)}, "earlier"}});
            pruneStore(m_store, {.keepNewest = 1});
        }
    };
    auto writers = std::async(std::launch::async, [&] {
        auto other = std::async(std::launch::async, addShards, "a");
        addShards("b");
        other.get();
    });

    do {
        EXPECT_EQ(outcomesIn(*loadMatrix(m_store, "", "earlier")).size() % 100, 0U);
        EXPECT_EQ(damageOf(backUpStore(m_store, {})), "");
    } while (writers.wait_for(std::chrono::seconds(0)) != std::future_status::ready);

    writers.get();
    EXPECT_EQ(outcomesIn(*loadMatrix(m_store, "", "earlier")).size(), 1400U);
}

TEST_F(SharingAStore, AWatchTellsWhatAnotherProgramChanged)
{
    StoreWatch watch(m_store);
    const auto after = [&](const std::vector<std::string>& arguments) {
        EXPECT_EQ(ChildProcess(commandOf(arguments)).wait().status, 0);
        return watch.poll();
    };
    const auto bundle = writeBundle("later", noisyJobs(10, 2));

    EXPECT_EQ(after({"runs"}), StoreChanges());
    EXPECT_EQ(after({"import", bundle}), StoreChanges{.runs = true});
    EXPECT_EQ(after({"import", bundle}), StoreChanges());
    EXPECT_EQ(after({"import", bundle, "--run", "earlier"}), StoreChanges{.runs = true});
    EXPECT_EQ(after({"store", "prune", "--keep", "1"}), StoreChanges{.runs = true});
    m_notes[0].text.owner = "someone";
    storeNotes(m_store, m_notes);
    EXPECT_EQ(watch.poll(), StoreChanges{.notes = true});
    EXPECT_EQ(watch.poll(), StoreChanges());

    // Though the watch keeps the log open, a plain copy of the file has everything.
    std::filesystem::copy_file(m_store, m_folder / "copy.db");
    EXPECT_TRUE(notesIn(m_folder / "copy.db") == m_notes);
}

TEST_F(SharingAStore, AWatchWaitsForAStoreToBeMade)
{
    m_store = m_folder / "new.db";
    StoreWatch watch(m_store);
    EXPECT_EQ(watch.poll(), StoreChanges());
    EXPECT_FALSE(std::filesystem::exists(m_store));

    importBundle("first", noisyJobs(1, 1));

    EXPECT_EQ(watch.poll(), StoreChanges{.runs = true});
}

} // namespace
} // namespace crosshatch
