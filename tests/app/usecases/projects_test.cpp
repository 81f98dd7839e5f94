#include "app/usecases/open_results.h"
#include "app/usecases/results/notes.h"
#include "app/usecases/results/stored_runs.h"
#include "app/usecases/runs/edit_runs.h"
#include "app/usecases/runs/store_upkeep.h"
#include "importers/exports/export_format.h"
#include "models/store/store.h"
#include "tests/support/paths.h"
#include "tests/support/store_test.h"

namespace crosshatch {
namespace {

/// Two unrelated repositories, each with a `test_version` in a file of the same name.
class Projects : public StoreTest {
protected:
    using Words = std::vector<std::string>;

    void TearDown() override { std::filesystem::current_path(m_startFolder); }

    /// With the results outside of any repository.
    Finished importIn(const std::filesystem::path& folder, const std::string& run,
                      const Words& flags = {})
    {
        // The message makes each report a new one.
        ReportedCases cases{{m_test, Outcome::Fail, "boom " + std::to_string(++m_imports)}};
        cases.insert(cases.end(), m_moreCases.begin(), m_moreCases.end());
        Words words{"import", writeBundle(run, {{"cpu", cases}}), "--run", run};
        words.insert(words.end(), flags.begin(), flags.end());
        std::filesystem::current_path(folder);
        return crosshatch(words);
    }

    void note(const std::string& run, const std::string& comment) const
    {
        ASSERT_EQ(
            crosshatch({"note", run, "--filter", "test_version", "--comment", comment}).status, 0);
    }

    Words commentsIn(const std::string& run) const
    {
        Words comments;
        const NoteBook book = loadNoteBook(m_store, *loadMatrix(m_store, "", run));
        for (const auto& [at, one] : book.all())
            comments.push_back(one.text.comment);
        return comments;
    }

    std::string projectOf(const std::string& run) const
    {
        return Store(m_store).runNamed(run).project;
    }

    std::filesystem::path cloneOfAtlas(const std::string& name, const std::string& origin,
                                       const std::string& depth = "100") const
    {
        auto folder = m_folder / name;
        m_atlas.git(
            {"clone", "--quiet", "--depth", depth, "file://" + m_atlas.path().string(), folder});
        if (!origin.empty())
            m_atlas.git({"-C", folder, "remote", "set-url", "origin", origin});
        return folder;
    }

    void addManyTests(const std::string& prefix)
    {
        m_moreCases.clear();
        for (int number = 0; number < 30; ++number)
            m_moreCases.push_back({"test_basic.py::T::" + prefix + std::to_string(number)});
    }

    /// The example's two runs and three notes, as the first release stored them.
    void useVersion3(const std::string& change = "") const
    {
        const auto dump = contentsOf(sourcePath("tests/fixtures/stores/version-3.sql"));
        Database(m_store).execute((dump + change).c_str());
    }

    void importExample(const std::string& run, const ScratchRepository& repository) const
    {
        importRuns(m_store, {{.paths = {sourcePath("resources/example/head")},
                              .run = run,
                              .repository = repository.path()}});
    }

    const std::filesystem::path m_startFolder = std::filesystem::current_path();
    const std::filesystem::path m_outside = m_folder.path();
    const ScratchRepository m_atlas;
    const ScratchRepository m_birch;
    const std::string m_atlasRoot = m_atlas.commit({{"test_basic.py", "# atlas\n"}});
    const std::string m_atlasHead = m_atlas.commit({}, "Release");
    const std::string m_birchHead = m_birch.commit({{"test_basic.py", "# birch\n"}});
    std::string m_test = "test_basic.py::T::test_version";
    ReportedCases m_moreCases;
    int m_imports = 0;
};

TEST_F(Projects, KeepTheirNotesAndHistoryApartAndCanStillBeCompared)
{
    importIn(m_atlas.path(), "a1");
    note("a1", "of atlas");
    importIn(m_birch.path(), "b1");

    EXPECT_THAT(importIn(m_atlas.path(), "a2").out,
                HasSubstr("project: " + m_atlas.path().filename().string()
                          + ", since its test files are in"));

    EXPECT_THAT(commentsIn("a2"), ElementsAre("of atlas"));
    EXPECT_THAT(commentsIn("b1"), IsEmpty());
    EXPECT_THAT(crosshatch({"history", "a2", "--format", "jsonl"}).out,
                AllOf(HasSubstr("\"a1\""), Not(HasSubstr("\"b1\""))));
    EXPECT_THAT(crosshatch({"diff", "a1", "b1"}).out,
                AllOf(HasSubstr("still-failing"), Not(HasSubstr("of atlas"))));
    EXPECT_THAT(crosshatch({"runs", "--format", "jsonl"}).out,
                HasSubstr("\"project\":\"" + projectOf("b1") + "\""));
}

TEST_F(Projects, AreOneAcrossClonesForksWorktreesAndShallowClones)
{
    importIn(cloneOfAtlas("first", "git@example.org:Acme/Atlas.git"), "first");
    m_atlas.commit({}, "Later");
    m_atlas.git({"worktree", "add", "--quiet", "--detach", m_folder / "tree"});

    importIn(cloneOfAtlas("ci", "https://example.org:8443/acme/atlas", "1"), "by-address");
    importIn(cloneOfAtlas("local", "", "1"), "by-local-origin");
    importIn(cloneOfAtlas("fork", "https://example.org/ada/atlas"), "by-root");
    importIn(m_folder / "tree", "by-worktree");
    importIn(cloneOfAtlas("fork-ci", "https://example.org/bob/atlas", "1"), "by-head");

    for (const RunInfo& run : listRuns(m_store))
        EXPECT_EQ(run.project, "acme/atlas") << run.name;
    EXPECT_EQ(listRuns(m_store).size(), 6U);
}

TEST_F(Projects, AWholeCloneJoinsAnEarlierShallowOne)
{
    importIn(cloneOfAtlas("ci", "https://example.org/acme/atlas", "1"), "shallow");
    m_atlas.commit({}, "Later");

    importIn(m_atlas.path(), "whole");

    EXPECT_EQ(projectOf("whole"), "acme/atlas");
}

TEST_F(Projects, AFolderThatIsUsedAgainForAnotherRepositoryIsAnotherProject)
{
    const auto workspace = cloneOfAtlas("workspace", "");
    importIn(workspace, "a");
    std::filesystem::current_path(m_outside);
    std::filesystem::remove_all(workspace);
    m_birch.git({"clone", "--quiet", m_birch.path(), workspace});

    importIn(workspace, "b");

    EXPECT_EQ(projectOf("a"), "workspace");
    EXPECT_EQ(projectOf("b"), "workspace-2");
}

TEST_F(Projects, NeverStoreOrExportCredentials)
{
    int number = 0;
    for (const char* url : {"https://ada:hunter2@example.org/acme/atlas.git",
                            "https://example.org/acme/atlas?token=hunter2",
                            "https://ada.l:x/hunter2@example.org/acme/atlas"}) {
        const auto name = "clone" + std::to_string(++number);
        EXPECT_THAT(importIn(cloneOfAtlas(name, url), name).out, Not(HasSubstr("hunter2")));
    }
    crosshatch({"export", "clone1", "-o", m_folder / "out"});

    EXPECT_THAT(contentsOf(m_store), Not(HasSubstr("hunter2")));
    const ProjectMarks marks = decodeExport(contentsOf(m_folder / "out"), "").runs.at(0).marks;
    EXPECT_THAT(marks.addresses, ElementsAre("example.org/acme/atlas"));
    EXPECT_THAT(marks.commits, ElementsAre(m_atlasRoot));
}

TEST_F(Projects, APullAndACloneOfItsRepositoryAreOne)
{
    const auto bundle = writeBundle("pulled", {{"cpu", {{m_test}}}});
    importRuns(m_store, {{.paths = {bundle}, .run = "pulled", .hostedAs = "Acme/Atlas"}});
    importRuns(m_store, {{.paths = {bundle}, .run = "other", .hostedAs = "acme/birch"}});

    importIn(cloneOfAtlas("mine", "ssh://git@example.org/acme/atlas.git"), "local");

    EXPECT_EQ(projectOf("pulled"), "acme/atlas");
    EXPECT_EQ(projectOf("local"), "acme/atlas");
    EXPECT_EQ(projectOf("other"), "acme/birch");
}

TEST_F(Projects, TheCommitOutranksTheCurrentFolder)
{
    importIn(m_outside, "a1", {"--repo", m_atlas.path()});

    importIn(m_outside, "a2", {"--commit", m_atlasRoot.substr(0, 9)});
    importIn(m_birch.path(), "a3", {"--commit", m_atlasHead});

    EXPECT_EQ(projectOf("a2"), projectOf("a1"));
    EXPECT_EQ(projectOf("a3"), projectOf("a1"));
}

TEST_F(Projects, ACheckoutThatLacksTheTestsCountsOnlyIfItHoldsTheResults)
{
    m_test = "test_elsewhere.py::T::test_version";
    importIn(m_atlas.path(), "stray");
    EXPECT_EQ(projectOf("stray"), "default");

    std::filesystem::current_path(m_outside);
    const auto report = m_birch.write("out/cpu/junit.xml", pytestReport({{m_test}}));
    EXPECT_EQ(importRuns(m_store, {{{report}}}).front().project, m_birch.path().filename());
}

TEST_F(Projects, ARunOfNoKnownProjectIsToldOfTheNotesThatItDoesNotShow)
{
    importIn(m_atlas.path(), "a", {"--project", "atlas"});
    note("a", "of atlas");

    const Finished stray = importIn(m_outside, "stray");

    EXPECT_THAT(stray.out, HasSubstr("project: default, since no repository"));
    EXPECT_THAT(stray.err, AllOf(HasSubstr("1 note"), HasSubstr("set-project atlas stray")));
    EXPECT_THAT(commentsIn("stray"), IsEmpty());
    EXPECT_THAT(loadRunFacts(m_store, "stray").warnings, IsEmpty());
    EXPECT_EQ(crosshatch({"set-project", "atlas", "stray"}).status, 0);
    EXPECT_THAT(commentsIn("stray"), ElementsAre("of atlas"));
}

TEST_F(Projects, RunsOfOneLargeSuiteFindEachOtherInEitherOrder)
{
    addManyTests("test_atlas_");
    importIn(m_outside, "before");
    note("before", "of atlas");

    EXPECT_THAT(importIn(m_atlas.path(), "inside").out, HasSubstr("now also has before"));
    EXPECT_THAT(importIn(m_outside, "after").out, HasSubstr("shares 31 tests with inside"));
    importIn(m_outside, "foreign", {"--commit", m_birchHead});
    addManyTests("test_birch_");
    importIn(m_outside, "unlike");

    for (const char* run : {"before", "inside", "after"})
        EXPECT_THAT(commentsIn(run), ElementsAre("of atlas")) << run;
    for (const char* run : {"foreign", "unlike"})
        EXPECT_THAT(commentsIn(run), IsEmpty()) << run;
}

TEST_F(Projects, AnEarlierRunJoinsTheRepositoryThatHasItsCommitAndNoOther)
{
    importIn(m_outside, "early", {"--commit", m_atlasRoot});
    note("early", "of atlas");

    importIn(m_birch.path(), "b");
    importIn(m_atlas.path(), "a");

    EXPECT_THAT(commentsIn("b"), IsEmpty());
    EXPECT_THAT(commentsIn("a"), ElementsAre("of atlas"));
    EXPECT_EQ(projectOf("early"), projectOf("a"));
}

TEST_F(Projects, ANameGivenOnceOrLaterHoldsForTheRepository)
{
    importIn(m_atlas.path(), "a1", {"--project", "atlas"});
    importIn(m_atlas.path(), "a2");
    EXPECT_EQ(projectOf("a2"), "atlas");
    note("a2", "kept");

    EXPECT_EQ(crosshatch({"rename-project", "atlas", "maps"}).out, "atlas is now maps\n");
    importIn(m_atlas.path(), "a3");

    EXPECT_EQ(projectOf("a3"), "maps");
    EXPECT_THAT(commentsIn("a3"), ElementsAre("kept"));
    EXPECT_THAT(crosshatch({"projects", "--format", "jsonl"}).out,
                testing::StartsWith(R"({"project":"maps","runs":3,"notes":1,)"));
}

TEST_F(Projects, AForkCanBePartedFromItsOrigin)
{
    const auto fork = cloneOfAtlas("fork", "https://example.org/vendor/atlas");
    importIn(m_atlas.path(), "a1");
    importIn(fork, "f1");

    importIn(m_outside, "f2", {"--project", "vendor", "--repo", fork});
    importIn(fork, "f3");
    importIn(m_atlas.path(), "a2");

    EXPECT_EQ(projectOf("f3"), "vendor");
    EXPECT_EQ(projectOf("a2"), projectOf("a1"));
}

TEST_F(Projects, BadNamesAndRepositoriesChangeNothing)
{
    importIn(m_atlas.path(), "a", {"--project", "atlas"});

    EXPECT_THAT(importIn(m_outside, "b", {"--repo", m_outside}).err, HasSubstr("not a git"));
    EXPECT_THAT(importIn(m_outside, "b", {"--project", " "}).err, HasSubstr("needs a name"));
    EXPECT_THAT(crosshatch({"set-project", "x", "a", "b"}).err, HasSubstr("no run \"b\""));
    EXPECT_THAT(crosshatch({"rename-project", "x", "y"}).err, HasSubstr("there are: atlas"));
    EXPECT_EQ(crosshatch({"rename-project", "atlas", "default"}).status, 2);

    EXPECT_EQ(listRuns(m_store).size(), 1U);
    EXPECT_EQ(projectOf("a"), "atlas");
}

TEST_F(Projects, OneRunDoesNotTakeTheResultsOfTwo)
{
    importIn(m_atlas.path(), "nightly");
    const auto atlas = projectOf("nightly");

    const Finished refused = importIn(m_birch.path(), "nightly");

    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.err, HasSubstr("--project " + atlas));
    EXPECT_EQ(importIn(m_outside, "nightly", {"--project", "birch"}).status, 2);
    EXPECT_EQ(importIn(m_outside, "nightly").status, 0);
    EXPECT_EQ(importIn(m_birch.path(), "nightly", {"--project", atlas}).status, 0);
    EXPECT_EQ(projectOf("nightly"), atlas);
}

TEST_F(Projects, AMovedRunTakesItsNotesAndNeitherProjectLosesOne)
{
    importIn(m_atlas.path(), "a1");
    importIn(m_atlas.path(), "a2");
    importIn(m_birch.path(), "b");
    note("a2", "of atlas");
    note("b", "of birch");

    EXPECT_EQ(setProjectOfRuns(m_store, {"a2"}, projectOf("b")), 1U);

    EXPECT_THAT(commentsIn("a1"), ElementsAre("of atlas"));
    EXPECT_THAT(commentsIn("a2"), ElementsAre(AllOf(HasSubstr("of atlas"), HasSubstr("of birch"))));
}

TEST_F(Projects, TheOnlyRunLeavesNoNoteBehindAndCanComeBack)
{
    importIn(m_atlas.path(), "misplaced");
    note("misplaced", "of birch");

    setProjectOfRuns(m_store, {"misplaced"}, "birch");
    importIn(m_atlas.path(), "a");

    EXPECT_THAT(commentsIn("a"), IsEmpty());
    setProjectOfRuns(m_store, {"misplaced"}, projectOf("a"));
    EXPECT_THAT(commentsIn("misplaced"), ElementsAre("of birch"));
}

TEST_F(Projects, ANoteThatFollowedItsTestSurvivesAMoveADeletionAndPruning)
{
    for (const auto* repository : {&m_atlas, &m_birch}) {
        const std::string name = repository == &m_atlas ? "a" : "b";
        const Words flags{"--repo", repository->path()};
        m_test = "test_basic.py::T::test_version";
        importIn(m_outside, name + "1", flags);
        note(name + "1", "of " + name);
        m_test = "test_moved.py::T::test_version";
        importIn(m_outside, name + "2", flags);
    }
    importIn(m_outside, "b3", {"--repo", m_birch.path()});

    setProjectOfRuns(m_store, {"b3"}, "third");
    deleteRuns(m_store, {"b1"});
    EXPECT_THAT(pruneStore(m_store, {.keepNewest = 1}).removed, ElementsAre("a1"));

    EXPECT_THAT(commentsIn("a2"), ElementsAre("of a"));
    EXPECT_THAT(commentsIn("b2"), ElementsAre("of b"));
    EXPECT_THAT(commentsIn("b3"), ElementsAre("of b"));
}

TEST_F(Projects, ANoteGoesWhereItsRunIsNowAndUndoSparesALaterChange)
{
    importIn(m_atlas.path(), "a");
    const auto stale = loadMatrix(m_store, "", "a");
    renameProject(m_store, projectOf("a"), "maps");
    const std::vector<CellAddress> cell(1);

    const NoteEdits edits = changeNotes(m_store, *stale, cell, {.comment = "mine"});
    EXPECT_THAT(commentsIn("a"), ElementsAre("mine"));

    note("a", "a colleague's");
    replaceNotes(m_store, stale->head().info, edits.after, edits.before);
    EXPECT_THAT(commentsIn("a"), ElementsAre("a colleague's"));
}

TEST_F(Projects, AnExportHoldsOnlyItsOwnNotesAndFindsItsProjectElsewhere)
{
    importIn(m_atlas.path(), "a", {"--project", "theirs"});
    importIn(m_birch.path(), "b");
    note("a", "of atlas");
    note("b", "of birch");
    crosshatch({"export", "a", "-o", m_folder / "a.crosshatch"});
    m_store = m_folder / "colleague.db";
    importIn(cloneOfAtlas("mine", ""), "my-a");
    importIn(m_birch.path(), "my-b", {"--project", "theirs"});

    crosshatch({"import", m_folder / "a.crosshatch"});

    EXPECT_EQ(projectOf("a"), "mine");
    EXPECT_THAT(commentsIn("my-a"), ElementsAre("of atlas"));
    EXPECT_THAT(commentsIn("my-b"), IsEmpty());
}

TEST_F(Projects, TheWindowTrustsANamedRepositoryButNotARememberedOne)
{
    std::filesystem::current_path(m_outside);
    const auto projectOpened = [&](const std::string& name, bool isRemembered) {
        OpenRequest request{m_store, {{{writeBundle(name, {{"cpu", {{m_test}}}})}}}};
        request.sources.repository = m_atlas.path();
        request.sourcesAreRemembered = isRemembered;
        return openResults(request, {}, {}).project();
    };

    EXPECT_EQ(projectOpened("named", false), m_atlas.path().filename());
    EXPECT_EQ(projectOpened("remembered", true), "default");
}

TEST_F(Projects, EveryReportCanLeaveNotesOut)
{
    const auto jobs = [&](Outcome outcome) {
        return Jobs{{"cpu", {{m_test}}}, {"xpu", {{m_test, outcome, "boom"}}}};
    };
    importBundle("base", jobs(Outcome::Pass));
    importBundle("head", jobs(Outcome::Fail));
    note("head", "private words");

    for (Words words : {Words{"report", "base", "head", "--format", "html"},
                        Words{"diff", "base", "head", "--format", "jsonl"},
                        Words{"gap", "head", "--cells", "--format", "csv"},
                        Words{"clusters", "head", "--cells"}}) {
        EXPECT_THAT(crosshatch(words).out, HasSubstr("private words")) << words[0];
        words.emplace_back("--no-notes");
        EXPECT_THAT(crosshatch(words).out,
                    AllOf(HasSubstr("test_version"), Not(HasSubstr("private words"))));
    }
    EXPECT_EQ(crosshatch({"review", "base", "head", "--no-notes"}).status, 0);
}

TEST_F(Projects, UpgradedRunsTakeTheirNotesToTheRepositoryWithTheirCommits)
{
    useVersion3("UPDATE runs SET revision = '" + m_atlasRoot + "'");

    importIn(m_birch.path(), "b");
    importIn(m_atlas.path(), "a1");
    importExample("b2", m_birch);
    importExample("a2", m_atlas);

    EXPECT_THAT(commentsIn("b2"), IsEmpty());
    EXPECT_EQ(commentsIn("a2").size(), 3U);
    EXPECT_EQ(commentsIn("head").size(), 3U);
}

TEST_F(Projects, UpgradedRunsJoinTheProjectWithTheirTestsEvenIfACommitWasNeverFetched)
{
    useVersion3("UPDATE runs SET revision = '0123456789abcdef' WHERE name = 'head'");

    importIn(m_birch.path(), "b");
    EXPECT_EQ(projectOf("head"), "default");
    importExample("a", m_atlas);

    EXPECT_EQ(commentsIn("a").size(), 3U);
    EXPECT_EQ(projectOf("base"), projectOf("a"));
    EXPECT_EQ(commentsIn("head").size(), 3U);
}

TEST_F(Projects, AnUpgradedRunOfFewTestsIsKnownByThemToo)
{
    importIn(m_outside, "old");
    importIn(m_outside, "foreign", {"--commit", m_birchHead});
    note("old", "of atlas");
    Database(m_store).execute("UPDATE runs SET project_basis = 0");

    importIn(m_atlas.path(), "new");

    EXPECT_THAT(commentsIn("new"), ElementsAre("of atlas"));
    EXPECT_EQ(projectOf("foreign"), "default");
}

} // namespace
} // namespace crosshatch
