#include "tests/support/paths.h"
#include "tests/support/store_test.h"

namespace crosshatch {
namespace {

class GuardingOutput : public StoreTest {
protected:
    GuardingOutput()
    {
        m_repository.commit(
            {{"test_a.py", "import unittest\nclass T(unittest.TestCase):\n"
                           "    def test_a(self): pass\n"},
             {"pytest.ini", "[pytest]\n"},
             {"off.json", R"x({"test_b (__main__.T)": ["https://example.invalid/1", []]})x"},
             {"test/dynamo_skips/T.test_c", ""},
             {"vendor/fix.patch", "--- a/x\n+++ b/x\n"},
             {"docs/report.html", "an earlier report"}});
        importBundle("run", {{"xpu", {{"test_a.py::T::test_a", Outcome::Fail}}}});
    }

    Finished writeTo(const std::filesystem::path& file,
                     std::vector<std::string> command = {"report", "run", "run"}) const
    {
        if (command.front() != "export")
            command.insert(command.end(),
                           {"--repo", m_repository.path(), "--source", m_upstream.path()});
        command.insert(command.end(), {"-o", file});
        return crosshatch(command);
    }

    /// By its own name, through a link and through a hard link.
    void expectKept(const std::filesystem::path& file, const std::string& what) const
    {
        const ScratchFolder links;
        const auto before = contentsOf(file);
        std::filesystem::create_symlink(file, links / "soft");
        std::filesystem::create_hard_link(file, links / "hard");
        for (const auto& name : {file, links / "soft", links / "hard"}) {
            const Finished finished = writeTo(name);
            EXPECT_EQ(finished.status, 2) << file << " as " << name;
            EXPECT_THAT(finished.err, HasSubstr(name.string() + ": is " + what));
            EXPECT_EQ(contentsOf(name), before);
        }
    }

    ScratchRepository m_repository;
    ScratchFolder m_upstream;
};

TEST_F(GuardingOutput, NoCommandWritesOverTheStore)
{
    const auto runs = crosshatch({"runs"}).out;
    for (const auto& command : std::vector<std::vector<std::string>>{{"report", "run", "run"},
                                                                     {"diff", "run", "run"},
                                                                     {"review", "run", "run"},
                                                                     {"gap", "run"},
                                                                     {"clusters", "run"},
                                                                     {"export", "run"},
                                                                     {"patch", "skip", "run"}})
        EXPECT_THAT(writeTo(m_folder / "run/../store.db", command).err,
                    HasSubstr("is the store itself"));
    expectKept(m_store, "the store itself");
    EXPECT_EQ(crosshatch({"runs"}).out, runs);
}

TEST_F(GuardingOutput, TheRefusalComesBeforeAnyWork)
{
    EXPECT_THAT(writeTo(m_store, {"gap", "no-such-run"}).err, HasSubstr("is the store itself"));
    EXPECT_EQ(writeTo(m_store, {"patch", "skip", "run", "--apply"}).status, 2);
    EXPECT_EQ(m_repository.git({"status", "--porcelain"}), "");
}

TEST_F(GuardingOutput, BackupsAndTheLogsOfStoresAreKept)
{
    ASSERT_EQ(crosshatch({"store", "backup", m_folder / "copy"}).status, 0);
    std::filesystem::create_symlink(m_folder / "store.db-wal", m_folder / "dangling");

    expectKept(m_folder / "copy", "a store");
    for (const char* name : {"store.db-wal", "store.db-shm", "copy-wal", "dangling"})
        EXPECT_THAT(writeTo(m_folder / name).err, HasSubstr("is a part of")) << name;
}

TEST_F(GuardingOutput, ImportedReportsLogsAndBundlesAreKept)
{
    const auto log = m_folder.write("logs/job.log", "=== test session starts ===\n"
                                                    "test_a.py::T::test_a PASSED [100%]\n"
                                                    "=== 1 passed in 0.01s ===\n");
    const auto cut = m_folder.write("logs/cut.xml", "<testsuites><testsu");
    ASSERT_EQ(crosshatch({"import", m_folder / "logs", "--run", "logged"}).status, 0);
    ASSERT_EQ(
        runProgram({"tar", "-czf", m_folder / "run.tgz", "-C", m_folder.path(), "run"}).status, 0);

    expectKept(m_folder / "run/xpu/junit.xml", "a report of test results");
    expectKept(log, "a report of test results");
    expectKept(m_folder / "run.tgz", "a bundle of test results");
    EXPECT_THAT(writeTo(cut).err, HasSubstr("is a report of test results"));
}

TEST_F(GuardingOutput, AnExportIsReplacedOnlyByAnExportOfAStoreThatDidNotImportIt)
{
    const auto file = m_folder / "shared.crosshatch";
    EXPECT_EQ(writeTo(file, {"export", "run"}).status, 0);
    EXPECT_EQ(writeTo(file, {"export", "run"}).status, 0);
    expectKept(file, "an export of runs");

    m_store = m_folder / "theirs.db";
    ASSERT_EQ(crosshatch({"import", file}).status, 0);

    EXPECT_THAT(writeTo(file, {"export", "run"}).err, HasSubstr("an export that was imported"));
}

TEST_F(GuardingOutput, SourcesListsAndGitsFilesAreKept)
{
    expectKept(m_repository / "test_a.py", "a Python source");
    expectKept(m_repository / "off.json", "a list of skipped tests");
    expectKept(m_repository / "test/dynamo_skips/T.test_c", "a marker");
    expectKept(m_repository / "pytest.ini", "a file that the repository tracks");
    expectKept(m_repository / "vendor/fix.patch", "a file that the repository tracks");
    expectKept(m_repository / ".git/HEAD", "one of git's own files");
    expectKept(m_repository.write("vendor/test_b.py.patch", "new"), "a vendor's patch");
    expectKept(m_upstream.write("helpers.py", "x = 1\n"), "a Python source");
    expectKept(m_upstream.write("deselect.txt", "test_a.py::T::test_z\n"), "a list");
    EXPECT_EQ(writeTo(m_folder.write("crosshatch.toml", "# mine\n")).status, 2);
}

TEST_F(GuardingOutput, SavedQueriesAreKept)
{
    const auto queries = m_folder.write("settings/crosshatch/queries", "red = outcome:red\n");

    const Finished finished =
        runProgram({"env", "XDG_CONFIG_HOME=" + (m_folder / "settings").string(),
                    builtPath("crosshatch"), "--store", m_store, "clusters", "run", "-o", queries});

    EXPECT_THAT(finished.out, HasSubstr("is the file of saved queries"));
    EXPECT_EQ(contentsOf(queries), "red = outcome:red\n");
}

TEST_F(GuardingOutput, AnEarlierOutputIsWrittenAgainAndStaysAsPrivateAsItWas)
{
    constexpr auto ownerOnly = std::filesystem::perms::owner_all;
    for (const auto& folder : {m_repository / "docs", m_folder / "run"}) {
        for (const char* name :
             {"report.html", "out.md", "out.json", "out.csv", "out.txt", "x.patch"}) {
            const auto command = std::string_view(name) == "x.patch"
                                     ? std::vector<std::string>{"patch", "skip", "run"}
                                     : std::vector<std::string>{"clusters", "run"};
            EXPECT_EQ(writeTo(folder / name, command).status, 0) << name;
            std::filesystem::permissions(folder / name, ownerOnly);

            EXPECT_EQ(writeTo(folder / name, command).status, 0) << name;
            EXPECT_EQ(std::filesystem::status(folder / name).permissions(), ownerOnly);
        }
    }
}

} // namespace
} // namespace crosshatch
