#include "models/domain/text.h"
#include "tests/support/paths.h"
#include "tests/support/store_test.h"

namespace crosshatch {
namespace {

class CommandLine : public StoreTest {
protected:
    void SetUp() override
    {
        const auto base = writeBundle(
            "base", {{"xpu", {{"test_a.py::TXPU::test_a_xpu"}, {"test_a.py::TXPU::test_b_xpu"}}}});
        const auto head =
            writeBundle("head", {{"xpu",
                                  {{"test_a.py::TXPU::test_a_xpu", Outcome::Fail, "=1+\"1\""},
                                   {"test_a.py::TXPU::test_b_xpu", Outcome::Skip, "hangs"}}}});
        ASSERT_EQ(crosshatch({"import", base}).status, 0);
        ASSERT_EQ(crosshatch({"import", head}).status, 0);
    }

    static std::string commitTests(const ScratchRepository& repository)
    {
        return repository.commit(
            {{"test_a.py", R"(from torch.testing._internal.common_device_type import skipXPUIf
class T(TestCase):
    def test_a(self, device): pass
    @skipXPUIf(True, "hangs")
    def test_b(self, device): pass
instantiate_device_type_tests(T, globals())
)"}});
    }

    void expectRefusal(const std::vector<std::string>& arguments, const std::string& name,
                       const std::string& cause) const
    {
        const auto before = contentsOf(m_store);
        const Finished finished = crosshatch(arguments);
        EXPECT_EQ(finished.status, 2) << joined(arguments, " ");
        EXPECT_THAT(finished.err, AllOf(HasSubstr(name), HasSubstr(cause)));
        EXPECT_EQ(finished.out, "");
        EXPECT_EQ(contentsOf(m_store), before);
    }
};

TEST_F(CommandLine, PointsFromAMistakeToTheRightHelp)
{
    expectRefusal({"dif", "base", "head"}, "no command \"dif\"", "crosshatch --help");
    expectRefusal({"diff", "base"}, "HEAD", "crosshatch diff --help");
    EXPECT_THAT(crosshatch({"matrix", "head", "--filter", "tset"}).err,
                HasSubstr("no result matches"));
    EXPECT_THAT(crosshatch({"help", "diff"}).out, HasSubstr("--fail-on"));
}

TEST_F(CommandLine, ListsRunsWithTheirCounts)
{
    EXPECT_EQ(
        crosshatch({"runs", "--format", "jsonl"}).out,
        R"({"run":"base","device":"xpu","counts":{"pass":2,"fail":0,"error":0,"skip":0,"xfail":0,"xpass":0,"flaky":0},"commit":null,"project":"default"}
{"run":"head","device":"xpu","counts":{"pass":0,"fail":1,"error":0,"skip":1,"xfail":0,"xpass":0,"flaky":0},"commit":null,"project":"default"}
)");
}

TEST_F(CommandLine, PrintsCellsAsTheRunnerNamedThem)
{
    EXPECT_THAT(
        crosshatch({"matrix", "head", "--filter", "test_b", "--format", "jsonl"}).out,
        testing::StartsWith(
            R"({"test":"test_a.py::T::test_b","device":"xpu","file":"test_a.py","class":"TXPU","name":"test_b_xpu","outcome":"skip")"));
}

TEST_F(CommandLine, PrintsChanges)
{
    EXPECT_THAT(
        crosshatch({"diff", "base", "head", "--format", "jsonl"}).out,
        AllOf(
            HasSubstr(
                R"("change":"regression","before":"pass","after":"fail","moved_from":null,"message":"=1+\"1\"",)"),
            HasSubstr(R"("change":"muted")")));
}

TEST_F(CommandLine, FailsOnAChangeOnlyIfASelectedCellHasIt)
{
    EXPECT_EQ(crosshatch({"diff", "base", "head"}).status, 0);
    EXPECT_EQ(crosshatch({"diff", "base", "head", "--fail-on", "fixed,regression"}).status, 1);
    EXPECT_EQ(crosshatch({"diff", "base", "head", "--fail-on", "regression", "--filter", "test_b"})
                  .status,
              0);
    expectRefusal({"diff", "base", "head", "--fail-on", "regresion"}, "regresion", "--fail-on");
}

TEST_F(CommandLine, ReportedTextStaysTextInEveryFormat)
{
    importBundle("odd", {{"cpu", {{"test_a.py::T::test_a[<b>|x]"}}}});

    EXPECT_THAT(crosshatch({"diff", "base", "head", "--format", "csv"}).out,
                HasSubstr(R"(,"'=1+""1""")"));
    EXPECT_THAT(crosshatch({"matrix", "odd", "--format", "markdown"}).out,
                HasSubstr(R"(test_a\[\<b\>\|x\])"));
}

TEST_F(CommandLine, ExplainsASkipAtTheRunsOwnCommit)
{
    const ScratchRepository repository;
    const auto commit = commitTests(repository);
    repository.git({"tag", "v1"});
    repository.commit({{"test_a.py", ""}});
    crosshatch({"import", m_folder / "head", "--commit", "v1"});

    EXPECT_THAT(
        crosshatch({"why", "head", "--repo", repository.path(), "--format", "jsonl"}).out,
        HasSubstr(
            R"("causes":[{"file":"test_a.py","line":4,"kind":"decorator","confidence":"certain","recorded":false,"commit":")"
            + commit));
    EXPECT_THAT(crosshatch({"why", "head", "--repo", repository.path(), "--rev", "HEAD"}).out,
                HasSubstr("not resolved"));
}

TEST_F(CommandLine, ExplainsWhatAChangeMuted)
{
    const ScratchRepository repository;
    commitTests(repository);
    const auto why = [&](const char* filter) {
        return crosshatch({"why", "head", "--base", "base", "--repo", repository.path(), "--filter",
                           filter})
            .out;
    };

    EXPECT_THAT(why("change:muted"), HasSubstr("test_a.py:4"));
    EXPECT_THAT(why("before:skip"), Not(HasSubstr("test_a.py:4")));
}

TEST_F(CommandLine, TakesSeveralRunsToLintAndSeveralPathsToList)
{
    const ScratchRepository repository;
    commitTests(repository);
    for (const char* file : {"test_b.py", "test_c.py"})
        repository.write(file, "import unittest\n@unittest.skip('x')\ndef test_x(): pass\n");

    EXPECT_EQ(crosshatch({"lint", "base", "head", "--repo", repository.path()}).status, 0);
    expectRefusal({"lint", "base", "haed", "--repo", repository.path()}, "haed", "no run");
    EXPECT_THAT(
        crosshatch({"skips", "test_a.py", "test_c.py", "--repo", repository.path()}).out,
        AllOf(HasSubstr("test_a.py:4"), HasSubstr("test_c.py:2"), Not(HasSubstr("test_b.py"))));
}

TEST_F(CommandLine, WritesAPatchThatGitApplies)
{
    const ScratchRepository repository;
    commitTests(repository);

    const Finished finished = crosshatch({"patch", "skip", "head", "--repo", repository.path(),
                                          "--reason", "wrong", "-o", m_folder / "skip.patch"});

    EXPECT_EQ(finished.err, "");
    repository.git({"apply", m_folder / "skip.patch"});
    EXPECT_THAT(contentsOf(repository / "test_a.py"),
                HasSubstr("    @skipXPUIf(True, \"wrong\")\n    def test_a"));
}

TEST_F(CommandLine, BadInputNamesFileAndCauseAndChangesNothing)
{
    const auto notes = m_folder.write("plain/notes.txt", "no report");

    expectRefusal({"import", m_folder / "missing"}, "missing", "no such file");
    expectRefusal({"import", notes.parent_path()}, "plain", "no test reports");
    expectRefusal({"import", m_folder / "base", notes, "--run", "new"}, "notes.txt",
                  "not a test report");
    expectRefusal({"import", m_folder.write("junit.xml", "")}, "junit.xml", "empty");
    expectRefusal({"why", "head", "--repo", notes.parent_path()}, "plain", "not a git repository");
    expectRefusal({"why", "head"}, "--repo", "required");
    expectRefusal({"matrix", "haed"}, "haed", "no run");
}

TEST_F(CommandLine, HasHelpForEachCommandAndAVersion)
{
    for (const std::string command :
         {"open", "demo", "import", "runs", "matrix", "diff", "why", "patch"}) {
        const Finished finished = crosshatch({command, "--help"});
        EXPECT_EQ(finished.status, 0);
        EXPECT_THAT(finished.out, HasSubstr("Usage: crosshatch " + command));
    }
    EXPECT_EQ(crosshatch({"--version"}).out, "crosshatch " CROSSHATCH_VERSION "\n");
}

TEST_F(CommandLine, FindsItsStoreThroughTheEnvironment)
{
    const Finished named = runProgram(
        {"env", "CROSSHATCH_STORE=" + m_store.string(), builtPath("crosshatch"), "runs"});
    runProgram({"env", "-i", "XDG_DATA_HOME=" + m_folder.path().string(), builtPath("crosshatch"),
                "runs"});

    EXPECT_THAT(named.out, HasSubstr("head"));
    EXPECT_TRUE(std::filesystem::exists(m_folder / "crosshatch/store.db"));
}

TEST_F(CommandLine, NamesThePackageOfAWindowThatIsNotInstalled)
{
    std::filesystem::copy_file(builtPath("crosshatch"), m_folder / "crosshatch");

    const Finished finished = runProgram({m_folder / "crosshatch", "demo"});

    EXPECT_EQ(finished.status, 2);
    EXPECT_THAT(finished.out, HasSubstr("the package crosshatch-gui"));
}

TEST_F(CommandLine, RefusesToOpenThreeBundles)
{
    const Finished finished =
        runProgram({"env", "-i", builtPath("crosshatch"), "open", "a", "b", "c"});

    EXPECT_EQ(finished.status, 2);
    EXPECT_THAT(finished.out, HasSubstr("at most two bundles"));
}

TEST_F(CommandLine, SaysSoIfThereIsNoDisplayForTheWindow)
{
    if (!exists(std::filesystem::path(builtPath("crosshatch")).replace_filename("crosshatch-gui")))
        GTEST_SKIP() << "built with CROSSHATCH_WINDOW=OFF";
    const Finished finished = runProgram(
        {"env", "-i", "QT_QPA_PLATFORM=none", builtPath("crosshatch"), "open", m_folder / "head"});

    EXPECT_EQ(finished.status, 2);
    EXPECT_THAT(finished.out, HasSubstr("is there a display?"));
}

} // namespace
} // namespace crosshatch
