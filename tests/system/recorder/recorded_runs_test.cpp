#include "app/usecases/results/stored_runs.h"
#include "importers/results/json/json.h"
#include "models/domain/text.h"
#include "tests/support/paths.h"
#include "tests/support/store_test.h"

namespace crosshatch {
namespace {

/// A mark of the project's own, which only a fixture gives a meaning, on a test that no name leads
/// to.
const std::map<std::string, std::string> suiteWithOwnMarks{{"conftest.py", R"(import pytest

@pytest.fixture(params=["numpy", "jax"])
def xp(request):
    for mark in request.node.iter_markers("not_on"):
        if mark.args[0] == request.param:
            pytest.skip("not on this backend")
)"},
                                                           {"test_a.py", R"(import unittest
import pytest

@pytest.mark.not_on("jax")
def test_marked(xp):
    pass

@pytest.mark.xfail(reason="old")
def test_lenient():
    pass

def make():
    @unittest.skipIf(len("a"), "")
    def check(self):
        pass
    return check

TestMade = type("TestMade", (unittest.TestCase,), {"test_one": make(), "test_two": make()})
)"}};

/// Runs real pytest with the recorder that the program writes.
class RecordedRuns : public StoreTest {
protected:
    void SetUp() override
    {
        ASSERT_EQ(crosshatch({"recorder", "-o", m_folder / "plugin"}).status, 0);
    }

    /// Returns what the import said.
    Finished record(const std::string& run, const std::vector<std::string>& arguments = {})
    {
        std::vector<std::string> command{"env",
                                         "-i",
                                         "-C",
                                         m_checkout.path(),
                                         plainPathSetting(),
                                         "PYTHONPATH=" + (m_folder / "plugin").string(),
                                         pythonProgram(),
                                         "-B",
                                         "-m",
                                         "pytest",
                                         "-pno:cacheprovider",
                                         "-ppytest_crosshatch",
                                         "--junitxml",
                                         m_folder / run / "junit.xml"};
        command.insert(command.end(), arguments.begin(), arguments.end());
        const Finished pytest = runProgram(command);
        EXPECT_TRUE(std::filesystem::exists(m_folder / run)) << pytest.out;
        return crosshatch({"import", m_folder / run, "--run", run});
    }

    Finished withRepository(std::vector<std::string> arguments) const
    {
        arguments.insert(arguments.end(), {"--repo", m_checkout.path()});
        return crosshatch(arguments);
    }

    /// "name file:line confidence", and then "recorded" and the commit's subject if it has them.
    std::vector<std::string> firstCauses(std::vector<std::string> arguments = {"why", "head"})
    {
        arguments.insert(arguments.end(), {"--format", "jsonl"});
        m_why = withRepository(arguments);
        std::vector<std::string> lines;
        for (const auto line : split(m_why.out, "\n")) {
            const Json cell = Json::parse(line).value();
            const auto causes = cell["causes"].items();
            std::string& text = lines.emplace_back(cell["name"].text());
            for (const Json& cause : std::span(causes).first(causes.empty() ? 0 : 1)) {
                text += " " + cause["file"].string() + ":" + std::to_string(cause["line"].number());
                text += " " + cause["confidence"].string();
                text += cause["recorded"].isTrue() ? " recorded " + cause["subject"].string() : "";
            }
        }
        return lines;
    }

    ScratchRepository m_checkout;
    Finished m_why;
};

TEST_F(RecordedRuns, NameTheLineAndTheCommitThatReadingCannot)
{
    const auto commit = m_checkout.commit(suiteWithOwnMarks, "Add");
    EXPECT_EQ(record("head").status, 0);
    const auto expected = UnorderedElementsAre("test_marked[jax] test_a.py:4 certain recorded Add",
                                               "test_lenient test_a.py:8 certain recorded Add",
                                               "test_one test_a.py:13 certain recorded Add",
                                               "test_two test_a.py:13 certain recorded Add");

    EXPECT_THAT(firstCauses(), expected) << m_why.err;
    EXPECT_THAT(m_why.out, HasSubstr(R"("acted_at":"conftest.py:7")"));
    EXPECT_THAT(firstCauses(), expected) << "from the cache";
    EXPECT_THAT(firstCauses({"why", "head", "--no-recorded"}), Contains("test_one"));
    EXPECT_EQ(listRuns(m_store).at(0).commit, commit);
    EXPECT_THAT(outcomesIn(*loadMatrix(m_store, "", "head")),
                Contains("test_lenient default xpass"));
}

TEST_F(RecordedRuns, KeepTheirFactsInAnExport)
{
    m_checkout.commit(suiteWithOwnMarks, "Add");
    record("head");
    ASSERT_EQ(crosshatch({"export", "head", "-o", m_folder / "head.crosshatch"}).status, 0);
    m_store = m_folder / "other.db";
    ASSERT_EQ(crosshatch({"import", m_folder / "head.crosshatch"}).status, 0);

    EXPECT_THAT(firstCauses(), Contains("test_one test_a.py:13 certain recorded Add"));
    const auto matrix = loadMatrix(m_store, "", "head");
    const auto attempts =
        loadAttempts(m_store, *matrix, cellNamed(*matrix, "test_marked", "numpy"));
    EXPECT_THAT(attempts.at(0).recorded,
                ElementsAre(testing::ContainsRegex("pytest [0-9]+[.]"), "defined at test_a.py:4",
                            "device: numpy", "parameters: xp=numpy"));
}

TEST_F(RecordedRuns, ShowNoLineOfSourcesThatDidNotRun)
{
    m_checkout.commit(suiteWithOwnMarks, "Add");
    record("head");
    m_checkout.commit({{"test_a.py", "import os\n" + suiteWithOwnMarks.at("test_a.py")}});

    EXPECT_THAT(firstCauses(), Contains("test_one test_a.py:13 certain recorded Add"));
    EXPECT_THAT(firstCauses({"why", "head", "--rev", "HEAD"}),
                AllOf(Contains("test_one"), Contains("test_lenient test_a.py:9 likely"),
                      Not(Contains(HasSubstr("recorded")))));
    EXPECT_THAT(m_why.err, HasSubstr("test_a.py: differs from the file that ran"));
    EXPECT_THAT(m_why.out, HasSubstr("the sources have another version of that file"));
}

TEST_F(RecordedRuns, AreReadFromTheWorkingTreeIfThatIsWhatRan)
{
    m_checkout.commit(suiteWithOwnMarks, "Add");
    m_checkout.write("test_a.py", "import os\n" + suiteWithOwnMarks.at("test_a.py"));
    record("head");

    EXPECT_THAT(firstCauses(), Contains("test_one test_a.py:14 certain recorded Add"));

    // As in a copy of the sources, which has none of their commits.
    const ScratchRepository copy;
    copy.commit({{"tests/test_a.py", contentsOf(m_checkout / "test_a.py")}});
    EXPECT_THAT(crosshatch({"why", "head", "--repo", copy.path()}).out,
                HasSubstr("tests/test_a.py:14"));
}

TEST_F(RecordedRuns, GiveTheLedgerAndLintTheirSites)
{
    m_checkout.commit(suiteWithOwnMarks, "Add");
    record("head");

    EXPECT_THAT(withRepository({"skips", "--run", "head", "--format", "jsonl"}).out,
                testing::ContainsRegex(R"("line":13,[^}]*"reach":2)"));
    EXPECT_THAT(withRepository({"lint", "head"}).out,
                AllOf(HasSubstr("test_a.py:8"), HasSubstr("stale")));
}

TEST_F(RecordedRuns, AreFreedAtTheRecordedSite)
{
    m_checkout.commit(suiteWithOwnMarks, "Add");
    record("base");

    const Finished one = withRepository({"patch", "unskip", "base", "--filter", "test_one"});
    EXPECT_THAT(one.out, IsEmpty());
    EXPECT_THAT(one.err, HasSubstr("also change test_a.py::TestMade::test_two on default"));

    const Finished all = withRepository({"patch", "unskip", "base", "--filter", "outcome:skip"});
    ASSERT_THAT(all.out, Not(HasSubstr("conftest.py"))) << all.err;
    m_checkout.apply(all.out);
    record("head");
    EXPECT_THAT(changesIn(*loadMatrix(m_store, "base", "head")),
                UnorderedElementsAre("test_marked jax unmuted", "test_one default unmuted",
                                     "test_two default unmuted"));
}

TEST_F(RecordedRuns, OfAKilledProcessBlameTheRunningTestAndLoseNoOther)
{
    m_checkout.commit({{"test_a.py", R"(import os
def test_before(): pass
def test_dies():
    if os.path.exists("broken"):
        os.kill(os.getpid(), 9)
def test_after(): pass
def test_unwanted(): pass
)"}});
    record("base");
    record("subset", {"-k", "not unwanted"});
    m_checkout.write("broken", "");

    EXPECT_THAT(record("head").err, HasSubstr("pytest ended early"));
    EXPECT_THAT(changesIn(*loadMatrix(m_store, "base", "head")),
                UnorderedElementsAre("test_dies default regression",
                                     "test_after default not-reported",
                                     "test_unwanted default not-reported"));
    EXPECT_THAT(changesIn(*loadMatrix(m_store, "base", "subset")),
                ElementsAre("test_unwanted default not-reported"));
    EXPECT_THAT(withRepository({"why", "subset", "--base", "base", "--absent"}).out,
                HasSubstr("it was deselected"));
}

TEST_F(RecordedRuns, KeepEachRetryAndWhatSubtestsHide)
{
    m_checkout.commit({{"test_a.py", R"(import pytest
tries = []
def test_flaky():
    tries.append(1)
    if len(tries) == 1:
        raise ValueError("first try")
def test_broken():
    assert False
def test_parts(subtests):
    with subtests.test("gpu"):
        pytest.skip("no gpu")
)"}});
    record("head", {"--reruns=1"});

    const auto matrix = loadMatrix(m_store, "", "head");
    EXPECT_THAT(outcomesIn(*matrix),
                UnorderedElementsAre("test_flaky default flaky", "test_broken default fail",
                                     "test_parts default pass"));
    EXPECT_EQ(matrix->message(cellNamed(*matrix, "test_flaky", "default")),
              "ValueError: first try");
}

TEST_F(RecordedRuns, AreComparedWithReadingByAScript)
{
    m_checkout.commit(suiteWithOwnMarks, "Add");

    const Finished compared =
        runProgram({"env", "-C", m_checkout.path(), "PYTHONDONTWRITEBYTECODE=1", pythonProgram(),
                    sourcePath("packaging/compare_reading.py"), "--crosshatch",
                    builtPath("crosshatch"), "--", pythonProgram(), "-m", "pytest"});

    EXPECT_EQ(compared.status, 1);
    EXPECT_THAT(compared.out, AllOf(HasSubstr("test_one"), HasSubstr("recorded test_a.py:13"),
                                    HasSubstr("Reading agrees for 2 of 4")));
}

TEST_F(RecordedRuns, NeedAFolderWhereNoFileOfTheUsersIsReplaced)
{
    m_folder.write("own/sitecustomize.py", "import mine\n");

    EXPECT_THAT(crosshatch({"recorder", "-o", m_folder / "own"}).err,
                HasSubstr("is not the recorder's"));
    EXPECT_EQ(contentsOf(m_folder / "own/sitecustomize.py"), "import mine\n");
    EXPECT_EQ(crosshatch({"recorder", "-o", m_folder / "plugin"}).status, 0);
}

} // namespace
} // namespace crosshatch
