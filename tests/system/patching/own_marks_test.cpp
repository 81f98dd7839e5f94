#include "models/domain/text.h"
#include "tests/support/paths.h"
#include "tests/support/store_test.h"

namespace crosshatch {
namespace {

/// A suite whose fixture turns its own marks into skips, patched and run again under pytest.
class SuiteWithOwnMarks : public StoreTest {
protected:
    SuiteWithOwnMarks()
    {
        m_checkout.commit({{"conftest.py", R"(import pytest

@pytest.fixture(params=["numpy", "torch", "cupy"])
def xp(request):
    for mark in request.node.iter_markers("not_on"):
        is_spared = request.param in mark.kwargs.get("exceptions", [])
        is_too_much = mark.kwargs.get("basic") and not is_spared
        if request.param in mark.args or is_too_much:
            pytest.skip(mark.kwargs.get("reason"))
    for mark in request.node.iter_markers("fails_on"):
        if request.param in mark.args:
            pytest.xfail(mark.kwargs.get("reason"))
    return request.param
)"},
                           {"test_a.py", R"(import pytest

not_on = pytest.mark.not_on

def test_whole(xp):
    assert xp != "torch"

@pytest.mark.parametrize("n", [2, 3])
def test_cases(xp, n):
    assert (xp, n) != ("torch", 2)

@not_on("torch", reason="no sort")
@pytest.mark.parametrize("n", range(int("2")))
def test_named(xp, n):
    pass

@not_on(basic=True, reason="compiled code")
def test_basic(xp):
    pass

@pytest.mark.fails_on("torch", reason="old")
@pytest.mark.parametrize("n", [4, 5])
def test_untried(xp, n):
    pass
)"}});
    }

    /// The lines of `pytest -v`, by node id.
    std::map<std::string, std::string> run(const std::string& selection)
    {
        const Finished finished =
            runProgram({"env", "-i", "-C", m_checkout.path(), "PYTEST_DISABLE_PLUGIN_AUTOLOAD=1",
                        pythonProgram(), "-B", "-m", "pytest", "-v", "-p", "no:cacheprovider", "-k",
                        selection, "--junitxml", m_folder / "junit.xml"});
        std::map<std::string, std::string> outcomes;
        for (const auto line : split(finished.out, "\n")) {
            if (const auto words = split(line, " ");
                line.starts_with("test_a.py::") && words.size() > 1)
                outcomes[std::string(afterLast(words[0], ':'))] = words[1];
        }
        return outcomes;
    }

    /// What changes in a full run after a patch that was made from the selection alone.
    std::vector<std::string> changedBy(const std::string& action, const std::string& selection)
    {
        auto before = run("");
        run(selection);
        EXPECT_EQ(crosshatch({"import", m_folder / "junit.xml", "--run", "head"}).status, 0);
        m_patch = crosshatch({"patch", action, "head", "--repo", m_checkout.path(), "--filter",
                              "test", "--reason", "why", "--fail-on", "partial"});
        EXPECT_EQ(m_patch.status, 0) << m_patch.err;
        m_checkout.apply(m_patch.out);
        std::vector<std::string> changes;
        for (const auto& [name, outcome] : run("")) {
            if (before[name] != outcome)
                changes.push_back((name + " ").append(outcome));
        }
        return changes;
    }

    ScratchRepository m_checkout;
    Finished m_patch;
};

TEST_F(SuiteWithOwnMarks, SkipWritesItsMarkForThatBackendAlone)
{
    EXPECT_THAT(changedBy("skip", "torch and (whole or cases and 2)"),
                ElementsAre("test_cases[torch-2] SKIPPED", "test_whole[torch] SKIPPED"));
    EXPECT_THAT(m_patch.out,
                AllOf(HasSubstr("+@not_on(\"torch\", reason=\"why\")\n def test_whole"),
                      HasSubstr("pytest.param(2, marks=not_on(\"torch\"")));
}

TEST_F(SuiteWithOwnMarks, XfailWritesItsOtherMark)
{
    EXPECT_THAT(changedBy("xfail", "torch and whole"), ElementsAre("test_whole[torch] XFAIL"));
    EXPECT_THAT(m_patch.out, HasSubstr("+@pytest.mark.fails_on(\"torch\", reason=\"why\")"));
}

TEST_F(SuiteWithOwnMarks, UnskipFreesOneCaseOfOneBackend)
{
    EXPECT_THAT(changedBy("unskip", "torch and (basic or named and 1)"),
                ElementsAre("test_basic[torch] PASSED", "test_named[torch-1] PASSED"))
        << m_patch.out;
}

TEST_F(SuiteWithOwnMarks, AMarkThatAHelperMakesFromSharedDataIsLiftedOffOneCase)
{
    m_checkout.commit({{"conftest.py", R"(import pytest

def skip_if_marked(request):
    for mark in request.node.iter_markers("not_on"):
        if request.param in mark.args:
            pytest.skip(mark.kwargs["reason"])

@pytest.fixture(params=["numpy", "torch"])
def xp(request):
    skip_if_marked(request)
    return request.param
)"},
                       {"test_a.py", R"(import pytest

LACKING = {"sort": ["torch"]}

def covers(function):
    def decorate(test):
        for library in LACKING[function]:
            test = pytest.mark.not_on(library, reason="lacks it")(test)
        return test
    return decorate

@covers("sort")
@pytest.mark.parametrize("n", [2, 3])
def test_sort(xp, n):
    pass
)"}});

    EXPECT_THAT(changedBy("unskip", "torch and 2"), ElementsAre("test_sort[torch-2] PASSED"))
        << m_patch.out;
}

TEST_F(SuiteWithOwnMarks, ACaseThatKeepsItsExpectedFailureMayStillPass)
{
    EXPECT_THAT(changedBy("unskip", "torch and untried and 4"),
                AllOf(Contains("test_untried[torch-4] PASSED"), Not(Contains(HasSubstr("FAILED")))))
        << m_patch.out;
}

TEST_F(SuiteWithOwnMarks, AScriptCanTellAPartialPatch)
{
    run("torch and whole");
    crosshatch({"import", m_folder / "junit.xml", "--run", "head"});

    const Finished preview =
        crosshatch({"patch", "skip", "head", "--repo", m_checkout.path(), "--style", "op-set",
                    "--preview", "--format", "jsonl", "--fail-on", "partial"});

    EXPECT_EQ(preview.status, 1);
    EXPECT_THAT(preview.out, HasSubstr("the style op-set does not suit"));
}

} // namespace
} // namespace crosshatch
