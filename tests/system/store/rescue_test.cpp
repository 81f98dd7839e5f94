#include "app/usecases/results/stored_runs.h"
#include "app/usecases/runs/store_upkeep.h"
#include "models/store/sqlite.h"
#include "tests/support/paths.h"
#include "tests/system/store/filled_store.h"

#include <algorithm>
#include <random>

namespace crosshatch {
namespace {

class RescuingAStore : public FilledStoreTest {
protected:
    RescuingAStore() { importBundle("later", noisyJobs(100, 2)); }

    void overwrite(std::size_t offset, const std::string& bytes) const
    {
        m_folder.write("store.db", contentsOf(m_store).replace(offset, bytes.size(), bytes));
    }

    /// Also checks what holds for every rescue.
    Rescued rescue() const
    {
        const auto before = contentsOf(m_store);
        std::filesystem::remove(m_rescued);
        Rescued rescued = rescueStore(m_store, m_rescued);
        EXPECT_TRUE(contentsOf(m_store) == before);
        EXPECT_EQ(damageOf(m_rescued), "");
        EXPECT_EQ(runNamesIn(m_rescued), rescued.runs);
        if (std::ranges::count(rescued.runs, "earlier") > 0) {
            EXPECT_EQ(outcomesIn(*loadMatrix(m_rescued, "", "earlier")), m_earlier);
        }
        const auto notes = notesIn(m_rescued);
        EXPECT_TRUE(!rescued.losses.empty()
                    || (notes.size() == m_notes.size() && rescued.runs.size() == 2));
        return rescued;
    }

    static constexpr std::size_t page = 4096;
    const std::filesystem::path m_rescued = m_folder / "rescued.db";
};

TEST_F(RescuingAStore, ADamagedRunIsNamedAndTheOtherIsSaved)
{
    execute("UPDATE chunks SET attempts = substr(attempts, 2) WHERE rowid = (SELECT max(rowid) "
            "FROM chunks)");

    const Finished checked = crosshatch({"store", "check"});
    EXPECT_EQ(checked.status, 2);
    EXPECT_THAT(checked.out, AllOf(HasSubstr("run later"), Not(HasSubstr("earlier"))));
    EXPECT_THAT(checked.err, HasSubstr("store rescue"));

    const Finished saved = crosshatch({"store", "rescue", m_rescued});
    EXPECT_THAT(saved.out, HasSubstr("saved 120 notes and 1 run"));
    EXPECT_THAT(saved.err, HasSubstr("run later: left out"));
    m_store = m_rescued;
    expectEarlierStateWhole();
}

TEST_F(RescuingAStore, RowsThatWentMissingAreDamageThoughSqliteSeesNone)
{
    const auto pristine = contentsOf(m_store);
    for (const std::string table :
         {"chunks", "columns", "run_texts", "catalog", "details", "runs"}) {
        m_folder.write("store.db", pristine);
        execute(std::string("DELETE FROM ")
                    .append(table)
                    .append(" WHERE rowid = (SELECT max(rowid) FROM ")
                    .append(table + ")"));
        EXPECT_NE(damageOf(m_store), "") << table;
        SCOPED_TRACE(table);
        EXPECT_THAT(rescue().losses, Not(IsEmpty()));
    }
}

TEST_F(RescuingAStore, LostNamesCostOnlyTheRunsThatNeedThem)
{
    importBundle("wide", noisyJobs(testsPerChunk + 1, 3));
    execute("UPDATE catalog SET strings = x'00' WHERE chunk = 1");

    EXPECT_THAT(damageOf(m_store), HasSubstr("test names"));
    EXPECT_THAT(rescue().runs, ElementsAre("earlier", "later"));
}

TEST_F(RescuingAStore, LostTracebacksDoNotCostTheResults)
{
    execute("UPDATE details SET strings = x'00'");
    EXPECT_THAT(damageOf(m_store), HasSubstr("tracebacks cannot be read"));

    EXPECT_THAT(rescue().runs, ElementsAre("earlier", "later"));

    const auto matrix = loadMatrix(m_rescued, "", "earlier");
    CellAddress red;
    while (matrix->after(red).outcome != Outcome::Fail)
        ++red.row;
    EXPECT_THAT(loadAttempts(m_rescued, *matrix, red).at(0).traceback, HasSubstr("was lost"));
}

TEST_F(RescuingAStore, NotesOutliveTheHeaderAndTheSchema)
{
    overwrite(0, std::string(page, '\0'));
    const auto before = contentsOf(m_store);

    EXPECT_THAT(errorOf([&] { importBundle("next", noisyJobs(1, 1)); }), HasSubstr("store rescue"));
    EXPECT_TRUE(contentsOf(m_store) == before);
    rescue();

    EXPECT_TRUE(notesIn(m_rescued) == m_notes);
}

TEST_F(RescuingAStore, RunsAndNotesKeepTheirProjects)
{
    ASSERT_EQ(crosshatch({"rename-project", "default", "atlas"}).status, 0);
    for (Note& note : m_notes)
        note.project = "atlas";

    rescue();
    EXPECT_EQ(listRuns(m_rescued).at(0).project, "atlas");
    EXPECT_TRUE(notesIn(m_rescued) == m_notes);

    overwrite(0, std::string(page, '\0'));
    rescue();
    EXPECT_THAT(notesIn(m_rescued), testing::IsSupersetOf(m_notes));
}

TEST_F(RescuingAStore, NotesOfVersion3OutliveTheHeaderToo)
{
    std::filesystem::remove(m_store);
    execute(contentsOf(sourcePath("tests/fixtures/stores/version-3.sql")));
    overwrite(0, std::string(page, '\0'));

    EXPECT_EQ(rescue().notes, 3U);

    EXPECT_EQ(notesIn(m_rescued).at(0).project, "default");
}

TEST_F(RescuingAStore, NotesThatAreOnlyInTheLogAreFoundToo)
{
    {
        const Database open(m_store);
        open.execute("PRAGMA wal_autocheckpoint = 0; UPDATE notes SET owner = 'someone'");
        open.keepUntouched();
    }
    for (Note& note : m_notes)
        note.text.owner = "someone";
    const auto log = contentsOf(m_store.string() + "-wal");
    overwrite(0, std::string(8 * page, '\0'));

    rescue();

    EXPECT_TRUE(notesIn(m_rescued) == m_notes);
    EXPECT_TRUE(contentsOf(m_store.string() + "-wal") == log);
}

TEST_F(RescuingAStore, AFileThatWasCutShortKeepsWhatLayBeforeTheCut)
{
    execute("INSERT INTO details VALUES (2, 'at the end', 1, zeroblob(20000))");
    std::filesystem::resize_file(m_store, file_size(m_store) - page - 100);
    const auto before = contentsOf(m_store);

    EXPECT_NE(damageOf(m_store), "");
    EXPECT_THAT(errorOf([&] { pruneStore(m_store, {.keepNewest = 0}); }), HasSubstr("damaged"));
    EXPECT_TRUE(contentsOf(m_store) == before);
    EXPECT_THAT(rescue().runs, Contains("earlier"));

    EXPECT_TRUE(notesIn(m_rescued) == m_notes);
}

TEST_F(RescuingAStore, AnyOnePageCostsNoNoteBeyondThatPage)
{
    const auto pristine = contentsOf(m_store);
    std::mt19937 random(8);
    for (std::size_t offset = 0; offset < pristine.size(); offset += page) {
        SCOPED_TRACE("page " + std::to_string(offset / page + 1));
        m_folder.write("store.db", pristine);
        std::string noise(page, '\0');
        std::ranges::generate(noise, [&] { return static_cast<char>(random()); });
        overwrite(offset, noise);

        rescue();

        const auto saved = notesIn(m_rescued);
        const auto lost = pristine.substr(offset, page);
        for (const Note& note : m_notes) {
            const bool wasOnIt =
                lost.find(note.key.name + "cpuknown") != std::string::npos
                || (note.text.comment.size() > page && lost.find("nnnnnnnn") != std::string::npos);
            EXPECT_TRUE(wasOnIt || std::ranges::count(saved, note) == 1) << note.key.name;
        }
    }
}

TEST_F(RescuingAStore, NeverWritesOverAFileAndMakesNoneOfNothing)
{
    EXPECT_THAT(errorOf([&] { rescueStore(m_store, m_store); }), HasSubstr("there already"));
    expectEarlierStateWhole();

    m_folder.write("store.db", "some other file\n");
    EXPECT_THAT(errorOf([&] { rescueStore(m_store, m_rescued); }), HasSubstr("no whole run"));
    EXPECT_FALSE(std::filesystem::exists(m_rescued));
}

} // namespace
} // namespace crosshatch
