#include "app/usecases/exports/export_runs.h"
#include "app/usecases/open_results.h"
#include "app/usecases/results/notes.h"
#include "app/usecases/results/stored_runs.h"
#include "models/store/note_table.h"
#include "models/store/store.h"
#include "tests/support/archives.h"
#include "tests/support/paths.h"
#include "tests/support/store_test.h"

namespace crosshatch {
namespace {

class Exporting : public StoreTest {
protected:
    void SetUp() override
    {
        importBundle("private", {{"cpu", {{"test_b.py::T::test_secret"}}}});
        importBundle("base", {{"rocm", {{"test_a.py::TCUDA::test_a_cuda"}}}});
        const auto head = writeBundle(
            "head", {{"rocm", {{"test_a.py::TCUDA::test_a_cuda", Outcome::Fail, "off by one"}}}});
        importRuns(m_store, {{{head}, "head", "", "v2"}});
        storeNotes(m_store,
                   std::vector<Note>{m_note,
                                     {{"test_b.py", "", "T", "test_secret", "cpu"}, {"known"}, 5}});
        exportRuns(m_store, {"base", "head"}, m_file);
    }

    const Note m_note{{"test_a.py", "", "T", "test_a", "rocm"}, {"known", "", "a driver fault"}, 5};
    const std::filesystem::path m_file = m_folder / "shared.crosshatch";
    const std::filesystem::path m_other = m_folder / "other.db";
};

TEST_F(Exporting, TwoRunsOpenElsewhereAsBaseAndHeadWithTheirNotesAndNothingElse)
{
    const auto matrix = openResults({m_other, {{{m_file}}}}, {}, {}).matrix;

    EXPECT_THAT(changesIn(*matrix), ElementsAre("test_a rocm regression"));
    EXPECT_EQ(matrix->head().info.commit, "v2");
    const auto attempt = loadAttempts(m_other, *matrix, {0, 0}).at(0);
    EXPECT_EQ(attempt.message, "off by one");
    EXPECT_EQ(attempt.traceback, "Traceback of test_a_cuda");
    EXPECT_THAT(loadNotes(Store(m_other).database()), ElementsAre(m_note));
    EXPECT_EQ(Store(m_other).loadCatalog().tests().size(), 1U);
}

TEST_F(Exporting, ImportingItAgainOrInAZipOrAtHomeAddsNothing)
{
    const auto zip = m_folder.write("artifact.zip", packed("zip", {{"a", contentsOf(m_file)}}));
    importRuns(m_other, {{{m_file}}});

    EXPECT_EQ(importRuns(m_other, {{{zip}}}).back().text(),
              "head: 0 reports added, 1 already there");
    EXPECT_EQ(listRuns(m_other).size(), 2U);
    importRuns(m_store, {{{m_file}}});
    EXPECT_EQ(listRuns(m_store).size(), 3U);
}

TEST_F(Exporting, ARunOfTheSameNameIsNotOverwritten)
{
    importRuns(m_other, {{{m_folder / "private"}, "head"}});

    EXPECT_EQ(importRuns(m_other, {{{m_file}}}).back().run, "head-2");
    EXPECT_THAT(outcomesIn(*loadMatrix(m_other, "", "head")), ElementsAre("test_secret cpu pass"));
}

TEST_F(Exporting, OneRunCanJoinAnother)
{
    EXPECT_THAT(crosshatch({"import", m_file, "--run", "private"}).err, HasSubstr("several runs"));
    EXPECT_THAT(crosshatch({"export", "head", "-o", m_file}).out, HasSubstr("head and 1 note"));

    importRuns(m_store, {{{m_file}, "private"}});

    EXPECT_THAT(outcomesIn(*loadMatrix(m_store, "", "private")),
                ElementsAre("test_a rocm fail", "test_secret cpu pass"));
}

TEST_F(Exporting, ADamagedOrNewerFileIsRefused)
{
    const auto bytes = contentsOf(m_file);
    const auto refusalOf = [&](const std::string& changed) {
        return errorOf([&] { importRuns(m_other, {{{m_folder.write("bad", changed)}}}); });
    };

    EXPECT_THAT(refusalOf(bytes.substr(0, bytes.size() - 9)),
                HasSubstr("bad: the export is damaged"));
    EXPECT_THAT(refusalOf(std::string(bytes).replace(bytes.find("\n2\n"), 3, "\n3\n")),
                HasSubstr("newer Crosshatch"));
    EXPECT_THAT(listRuns(m_other), IsEmpty());
}

TEST_F(Exporting, AFileOfVersionOneStillOpens)
{
    const auto file = sourcePath("tests/fixtures/results/version-1.crosshatch");

    const auto matrix = openResults({m_other, {{{file}}}}, {}, {}).matrix;

    EXPECT_THAT(outcomesIn(*matrix), ElementsAre("test_a rocm pass", "test_b rocm fail",
                                                 "test_c rocm flaky", "test_d rocm xfail"));
    EXPECT_EQ(loadAttempts(m_other, *matrix, {1, 0}).at(0).traceback, "Traceback");
}

TEST_F(Exporting, AFileOfVersionOneBringsItsNotesToTheProjectThatItIsImportedTo)
{
    m_store = m_other;
    const auto file = sourcePath("tests/fixtures/results/version-1-with-notes.crosshatch");

    ASSERT_EQ(crosshatch({"import", file, "--project", "atlas"}).status, 0);

    EXPECT_EQ(loadNotes(Store(m_store).database(), "atlas").size(), 3U);
    EXPECT_THAT(crosshatch({"notes", "head"}).out, AllOf(HasSubstr("tolerance"), HasSubstr("Ada")));
}

TEST_F(Exporting, NotesCanBeLeftOut)
{
    EXPECT_THAT(crosshatch({"export", "head", "--no-notes", "-o", m_file}).out,
                HasSubstr("0 notes"));

    importRuns(m_other, {{{m_file}}});
    EXPECT_THAT(loadNotes(Store(m_other).database()), IsEmpty());
}

TEST_F(Exporting, AColleaguesNoteIsCombinedWithOnesOwnAndOnlyOnce)
{
    const auto noteAfterImport = [&] {
        importRuns(m_other, {{{m_file}}});
        return noteSummary(loadNotes(Store(m_other).database()).at(0).text);
    };
    storeNotes(m_other, std::vector<Note>{{m_note.key, {"reported", "Ada", "my bisection"}, 4}});

    EXPECT_EQ(noteAfterImport(),
              "known, Ada: a driver fault [earlier note: my bisection; reported]");
    EXPECT_EQ(noteAfterImport(),
              "known, Ada: a driver fault [earlier note: my bisection; reported]");
    storeNotes(m_other, std::vector<Note>{{m_note.key, {"fixed"}, 9}});
    EXPECT_EQ(noteAfterImport(), "fixed");
}

TEST_F(Exporting, AnOlderNoteOfAColleagueIsNotDropped)
{
    storeNotes(m_other, std::vector<Note>{{m_note.key, {"known", "", "mine"}, 6}});

    const auto summary = importRuns(m_other, {{{m_file}}}).front();

    EXPECT_EQ(loadNotes(Store(m_other).database()).at(0).text.comment,
              "mine [earlier note: a driver fault]");
    EXPECT_THAT(summary.warnings.at(0).what, HasSubstr("1 cell had another note"));
}

TEST_F(Exporting, ANoteThatFollowedAMovedTestGoesAlong)
{
    importBundle("moved", {{"rocm", {{"test_c.py::TCUDA::test_a_cuda", Outcome::Fail}}}});

    exportRuns(m_store, {"moved"}, m_file);

    importRuns(m_other, {{{m_file}}});
    m_store = m_other;
    EXPECT_THAT(crosshatch({"notes", "moved"}).out, HasSubstr("a driver fault"));
}

TEST_F(Exporting, WarningsDoNotTellWhereTheResultsLay)
{
    const auto report =
        pytestReport({{"test_a.py::T::test_a", Outcome::Fail}, {"test_a.py::T::test_b"}});
    m_folder.write("cut/cpu/junit.xml", report.substr(0, report.rfind("<testcase") + 20));
    importRuns(m_store, {{{m_folder / "cut"}}});

    exportRuns(m_store, {"cut"}, m_file);

    importRuns(m_other, {{{m_file}}});
    EXPECT_EQ(loadRunFacts(m_other, "cut").warnings.at(0).where, "cpu/junit.xml");
}

TEST_F(Exporting, TheStoreItselfIsNotOverwritten)
{
    EXPECT_THAT(errorOf([&] { exportRuns(m_store, {"head"}, m_store); }),
                HasSubstr("the store itself"));
    EXPECT_EQ(listRuns(m_store).size(), 3U);
}

} // namespace
} // namespace crosshatch
