#include "importers/results/json/json.h"
#include "models/domain/text.h"
#include "tests/support/paths.h"
#include "tests/support/store_test.h"
#include "tests/system/support/child_process.h"

namespace crosshatch {
namespace {

namespace fs = std::filesystem;

/// Takes small suites through real pytest, `trial`, the folder's `run` and `verdict`.
class RunningTrials : public StoreTest {
protected:
    RunningTrials()
    {
        fs::create_directories(m_notes);
        fs::create_directories(m_folder / "tmp");
    }

    std::vector<std::string> inEnvironment(const std::vector<std::string>& command,
                                           const std::string& device = "xpu") const
    {
        std::vector<std::string> words{"/usr/bin/env",
                                       "-i",
                                       "-C",
                                       m_checkout.path(),
                                       plainPathSetting(),
                                       "PYTEST_DISABLE_PLUGIN_AUTOLOAD=1",
                                       "DEVICE=" + device,
                                       "NOTES=" + m_notes.string(),
                                       "TMPDIR=" + (m_folder / "tmp").string(),
                                       "PYTHONPATH=" + (m_folder / "site").string()};
        words.insert(words.end(), command.begin(), command.end());
        return words;
    }

    void importRun(const std::string& commit) const
    {
        const Finished imported =
            crosshatch({"import", m_folder / "head", "--run", "head", "--commit", commit});
        ASSERT_EQ(imported.status, 0) << imported.err;
    }

    void runSuite(const std::map<std::string, std::string>& files,
                  const std::vector<std::string>& devices = {"xpu"}) const
    {
        const auto commit = m_checkout.commit(files);
        for (const std::string& device : devices)
            runProgram(
                inEnvironment({pythonProgram(), "-B", "-m", "pytest", "-p", "no:cacheprovider",
                               "--junitxml", m_folder / "head" / device / "junit.xml"},
                              device));
        importRun(commit);
    }

    void writeTrial(std::vector<std::string> arguments) const
    {
        fs::remove_all(m_trial);
        arguments.insert(arguments.begin(),
                         {"trial", "head", "--repo", m_checkout.path(), "-o", m_trial});
        const Finished written = crosshatch(arguments);
        ASSERT_EQ(written.status, 0) << written.err;
    }

    std::vector<std::string> runCommand(std::vector<std::string> options = {}) const
    {
        options.insert(options.begin(), {m_trial / "run", ".", pythonProgram()});
        return inEnvironment(options);
    }
    Finished run(const std::vector<std::string>& options = {}) const
    {
        return runProgram(runCommand(options));
    }

    /// "name verdict", with ": message" if there is one.
    std::vector<std::string> verdicts()
    {
        m_verdict =
            crosshatch({"verdict", m_trial, "--repo", m_checkout.path(), "--format", "jsonl"});
        std::vector<std::string> lines;
        for (const auto line : split(m_verdict.out, "\n")) {
            const Json cell = Json::parse(line).value();
            lines.push_back(cell["name"].string() + " " + cell["verdict"].string()
                            + (cell["message"] ? ": " + cell["message"].string() : ""));
        }
        return lines;
    }

    bool isAlive(const std::string& note) const
    {
        const auto status = "/proc/" + contentsOf(m_notes / note) + "/cmdline";
        return runProgram({"grep", "-qs", ".", status}).status == 0;
    }
    bool leftNothing() const
    {
        return m_checkout.git({"status", "--porcelain", "--ignored"}).empty()
               && fs::is_empty(m_folder / "tmp");
    }

    ScratchRepository m_checkout;
    const fs::path m_trial = m_folder / "my trial";
    const fs::path m_notes = m_folder / "notes";
    Finished m_verdict;
};

TEST_F(RunningTrials, ACrashAndAHangCostOnlyThemselves)
{
    runSuite({{"pytest.ini", "[pytest]\naddopts = -x\n"}, {"test_a.py", R"py(
import os, pathlib, subprocess, time, unittest
import pytest

NOTES = pathlib.Path(os.environ["NOTES"])

@pytest.mark.skip(reason="crashes")
def test_crash():
    os.abort()

@pytest.mark.skip(reason="hangs")
def test_hang():
    (NOTES / "child").write_text(str(subprocess.Popen(["sleep", "600"], start_new_session=True).pid))
    time.sleep(600)

@pytest.mark.xfail(reason="wrong")
def test_wrong():
    assert 1 == 2

@pytest.mark.skip(reason="flaky")
def test_flaky():
    (NOTES / "seen").mkdir()

@pytest.mark.skip(reason="old")
@pytest.mark.parametrize("word", ["$(touch x) -k 'a::b"])
def test_stale(word):
    pathlib.Path("litter").write_text(word)

class TestTwice(unittest.TestCase):
    @unittest.skip("first")
    def test_twice(self):
        self.skipTest("second")
)py"}});
    writeTrial({"--lift", "--timeout", "3", "--repeat", "2"});

    const Finished finished = run();

    EXPECT_EQ(finished.status, 0) << finished.out;
    EXPECT_THAT(verdicts(),
                UnorderedElementsAre("test_crash crashes: killed by signal 6 (Aborted)",
                                     "test_hang hangs: no end after 3 s",
                                     "test_wrong still-fails: assert 1 == 2",
                                     HasSubstr("test_flaky flaky: FileExistsError"),
                                     "test_stale[$(touch x) -k 'a::b] freed",
                                     "test_twice still-skipped: by test_a.py:32: second"));
    EXPECT_FALSE(isAlive("child"));
    EXPECT_TRUE(leftNothing());
}

TEST_F(RunningTrials, AKillLeavesNothingBehindAndTheNextRunGoesOn)
{
    runSuite({{"test_a.py", R"py(
import os, pathlib, time
import pytest

NOTES = pathlib.Path(os.environ["NOTES"])

@pytest.mark.skip(reason="old")
def test_first():
    (NOTES / "only once").mkdir()

@pytest.mark.skip(reason="old")
def test_second():
    if not (NOTES / "waiting").exists():
        (NOTES / "pytest").write_text(str(os.getpid()))
        (NOTES / "waiting").touch()
        time.sleep(600)
)py"}});
    writeTrial({"--lift", "--repeat", "1"});
    ChildProcess first(runCommand());
    waitUntil(
        [&] { return exists(m_notes / "waiting") && contains(first.errorsSoFar(), "test_first"); });

    first.kill();

    waitUntil([&] { return fs::is_empty(m_folder / "tmp"); });
    EXPECT_FALSE(isAlive("pytest"));
    EXPECT_TRUE(leftNothing());
    EXPECT_THAT(verdicts(), testing::Each(HasSubstr(" not-run")));
    EXPECT_EQ(m_verdict.status, 1);
    EXPECT_EQ(run().status, 0);
    EXPECT_THAT(verdicts(), ElementsAre("test_first freed", "test_second freed"));
}

TEST_F(RunningTrials, AHalfStaleSiteIsNarrowedToWhatStillNeedsIt)
{
    runSuite({{"test_a.py", R"py(import pytest

@pytest.mark.skip(reason="overflows")
@pytest.mark.parametrize("bits", [8, 64])
def test_sum(bits):
    assert bits > 8
)py"}});
    writeTrial({"--lift", "--repeat", "1"});
    run({"--shard", "2/2"});
    EXPECT_THAT(verdicts(), Contains(HasSubstr("not-run")));
    run({"--shard", "1/2"});
    const auto patch = m_folder / "prune.patch";

    ASSERT_EQ(crosshatch({"verdict", m_trial, "--repo", m_checkout.path(), "-o", patch}).status, 0);

    m_checkout.git({"am", patch});
    EXPECT_THAT(m_checkout.git({"log", "-1"}),
                AllOf(HasSubstr("Re-enable 1 test on xpu"), HasSubstr("test_sum[64] on xpu"),
                      HasSubstr("1 freed, 1 still-fails")));
    EXPECT_THAT(runProgram(inEnvironment({pythonProgram(), "-m", "pytest", "-v"})).out,
                AllOf(HasSubstr("test_sum[8] SKIPPED"), HasSubstr("test_sum[64] PASSED")));
    const Finished refused = run();
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.out, HasSubstr("not what the trial was made from: test_a.py differs"));
}

TEST_F(RunningTrials, APatchThatIsTooWideIsNotProved)
{
    runSuite({{"test_a.py", R"py(import pytest

class TestA:
    def test_red(self):
        assert False

    def test_green(self):
        pass
)py"}});
    const auto exact = m_folder / "exact.patch";
    crosshatch({"patch", "xfail", "head", "--repo", m_checkout.path(), "-o", exact});
    const auto wide = m_folder.write(
        "wide.patch",
        "--- a/test_a.py\n+++ b/test_a.py\n@@ -3 +3,2 @@\n+@pytest.mark.skip\n class TestA:\n");

    writeTrial({"--patch", exact});
    run();
    EXPECT_THAT(verdicts(), ElementsAre("test_green unchanged", "test_red as-meant"));
    EXPECT_EQ(m_verdict.status, 0);

    writeTrial({"--patch", wide});
    run();
    EXPECT_THAT(verdicts(), ElementsAre(HasSubstr("test_green changed"), "test_red as-meant"));
    EXPECT_EQ(m_verdict.status, 1);
}

TEST_F(RunningTrials, AResultCountsOnlyForTheDeviceThatTheMachineIs)
{
    runSuite({{"test_a.py", R"py(import os
import pytest

device = os.environ["DEVICE"]

@pytest.mark.skipif(device in ("cuda", "xpu"), reason="wrong")
def test_a():
    assert device != "cuda"
)py"}},
             {"cuda", "xpu"});
    writeTrial({"--lift", "--repeat", "1"});

    EXPECT_THAT(run().out, HasSubstr("say so with --device"));
    run({"--device", "xpu"});

    EXPECT_THAT(verdicts(), ElementsAre(HasSubstr("test_a not-run"), "test_a freed"));
    m_checkout.apply(crosshatch({"verdict", m_trial, "--repo", m_checkout.path(), "-o", "-"}).out);
    EXPECT_THAT(contentsOf(m_checkout / "test_a.py"),
                AllOf(HasSubstr("skipif(device in (\"cuda\""), Not(HasSubstr("xpu"))));
}

TEST_F(RunningTrials, EditsOfAnInstalledPackageTakeEffectAndAnIdleEditProvesNothing)
{
    const std::string support = "def size():\n    return 1\n";
    m_folder.write("site/atlas/__init__.py", "built = True\n");
    m_folder.write("site/atlas/_C.so", "");
    m_folder.write("site/atlas/support.py", support);
    const auto commit = m_checkout.commit(
        {{"atlas/__init__.py", "raise ImportError('not built')\n"},
         {"atlas/support.py", support},
         {"unused.py", support},
         {"atlas/tests/__init__.py", ""},
         {"atlas/tests/test_a.py", "from atlas import built, support\n\nclass TestA:\n  def "
                                   "test_a(self): assert support.size() == 2\n"}});
    writeBundle("head",
                {{"xpu", {{"atlas/tests/test_a.py::TestA::test_a", Outcome::Fail, "boom"}}}});
    importRun(commit);
    const auto mending = [](const std::string& path) {
        return "--- a/" + path + "\n+++ b/" + path
               + "\n@@ -2 +2 @@\n-    return 1\n+    return 2\n";
    };
    writeTrial(
        {"--patch", m_folder.write("x.patch", mending("atlas/support.py") + mending("unused.py"))});

    const Finished finished = run();

    EXPECT_THAT(verdicts(), ElementsAre("test_a as-meant")) << finished.out;
    EXPECT_EQ(m_verdict.err,
              "warning: unused.py: no test loaded this edit, so the trial does not prove it\n");
    EXPECT_EQ(m_verdict.status, 1);
    EXPECT_EQ(contentsOf(m_folder / "site/atlas/support.py"), support);
    EXPECT_FALSE(exists(m_folder / "site/atlas/__pycache__"));
}

TEST_F(RunningTrials, AFileThatCrashesAtImportCostsOnlyItsOwnTests)
{
    const auto skipped = [](const std::string& name) {
        return "import pytest\n\nclass TestA:\n  @pytest.mark.skip(reason='old')\n  def " + name
               + "(self): pass\n";
    };
    const auto commit =
        m_checkout.commit({{"test_a.py", skipped("test_a") + "\nimport os\nos._exit(7)\n"},
                           {"test_b.py", skipped("test_b") + "\nimport lacking\n"},
                           {"test_c.py", skipped("test_c")}});
    writeBundle("head", {{"xpu",
                          {{"test_a.py::TestA::test_a", Outcome::Skip, "old"},
                           {"test_b.py::TestA::test_b", Outcome::Skip, "old"},
                           {"test_c.py::TestA::test_c", Outcome::Skip, "old"}}}});
    importRun(commit);
    writeTrial({"--lift", "--repeat", "1"});

    run();

    EXPECT_THAT(verdicts(),
                ElementsAre("test_a crashes: at import: the process exited with status 7",
                            AllOf(HasSubstr("test_b not-run"), HasSubstr("lacking")),
                            "test_c freed"));

    m_folder.write("site/lacking.py", "");
    run();
    EXPECT_THAT(verdicts(), Contains("test_b freed"));
}

} // namespace
} // namespace crosshatch
