#include "app/usecases/results/load_matrix.h"
#include "app/usecases/results/stored_runs.h"
#include "tests/importers/dialects/pytorch/reading/cause_test.h"

namespace crosshatch {
namespace {

using testing::StartsWith;

class OwnIdioms : public CauseTest {
protected:
    void writeFixtureThatReadsMarks() const
    {
        m_repository.write("conftest.py", R"(import pytest
def reasons_for(request, verb):
    found = {}
    for mark in request.node.iter_markers(f"{verb}_lib"):
        if mark.kwargs.get("host_only"):
            found["cupy"] = mark.kwargs.get("reason") or "needs the host"
        if mark.args:
            found[mark.args[0]] = mark.kwargs.get("reason")
    return found
def act(request, verb):
    reasons = reasons_for(request, verb)
    if request.param in reasons:
        skip_or_xfail = getattr(pytest, verb)
        skip_or_xfail(reasons[request.param])
@pytest.fixture(params=["cupy", "jax.numpy"])
def lib(request):
    act(request, "skip")
    act(request, "xfail")
)");
    }

    /// For a report of one testcase, whose `<skipped>` has that text.
    std::string whyOf(const std::string& names, const std::string& message, const std::string& text)
    {
        const auto run = "run" + std::to_string(++m_runs);
        m_repository.write(run + ".xml", R"(<testsuites><testsuite name="pytest"><testcase )"
                                             + names + R"(><skipped type="pytest.skip" message=")"
                                             + message + "\">" + text
                                             + "</skipped></testcase></testsuite></testsuites>");
        crosshatch({"import", (m_repository.path() / (run + ".xml")).string(), "--run", run});
        return crosshatch({"why", run, "--repo", m_repository.path().string()}).out;
    }

private:
    int m_runs = 0;
};

TEST_F(OwnIdioms, AMarkThatAHelperMayMakeTooStaysALikelyCause)
{
    writeFixtureThatReadsMarks();
    writeTests(R"(
def limits(function):
    marks = []
    if TABLE[function]:
        marks.append(pytest.mark.skip_lib(host_only=True))
    return lambda test: functools.reduce(lambda f, mark: mark(f), marks, test)
@limits(solve)
@pytest.mark.skip_lib(host_only=True)
def test_a(lib): pass
)");

    EXPECT_THAT(
        causesOf("::test_a[cupy]", Outcome::Skip, "needs the host"),
        ElementsAre("@pytest.mark.skip_lib(host_only=True): likely", "@limits(solve): possible"));
}

TEST_F(OwnIdioms, AMarkOnAFixturesParamIsTheCauseForThatCase)
{
    m_repository.write("conftest.py", R"(import pytest
@pytest.fixture(params=["cpu", pytest.param("cuda", marks=pytest.mark.skipif(OFF, reason="off")),
                        pytest.param("xpu", marks=pytest.mark.skipif(OLD, reason="off"))])
def device(request): return request.param
)");
    writeTests(R"(
def test_a(device): pass
@pytest.mark.parametrize("device", ["cuda"])
def test_b(device): pass
)");

    EXPECT_THAT(causesOf("::test_a[xpu]", Outcome::Skip, "off"),
                ElementsAre(R"(pytest.mark.skipif(OLD, reason="off"): certain)"));
    EXPECT_THAT(skipOf("::test_b[cuda]", "off"), StartsWith("not resolved"));
}

TEST_F(OwnIdioms, TheNameOfAnImportedFunctionLabelsItsCaseAsAStringDoes)
{
    for (const std::string value :
         {"np.add.__name__", "f'{np.add.__name__}'", "str(np.add.__name__)"}) {
        writeTests("\nimport numpy as np\n@pytest.mark.parametrize('name', ['abs', pytest.param("
                   + value + ", marks=pytest.mark.skip(reason='off'))])\ndef test_a(name): pass\n");

        EXPECT_EQ(skipOf("::test_a[add]", "off"), "pytest.mark.skip(reason='off'): certain")
            << value;
    }
}

TEST_F(OwnIdioms, AFixtureCalledDeviceTellsABackendThatStandsAlone)
{
    m_repository.write("conftest.py", R"(import pytest
@pytest.fixture(params=["acme"])
def device(request): return request.param
@pytest.fixture(params=["wide"])
def shape(request): return request.param
)");
    writeTests("def test_a(shape, device): pass\n");
    m_repository.write("junit.xml", R"(<testsuite name="pytest">
<testcase classname="test_a" name="test_a[wide-acme]"/></testsuite>)");
    const auto report = (m_repository.path() / "junit.xml").string();

    crosshatch({"import", report, "--run", "plain"});
    crosshatch({"import", report, "--run", "read", "--repo", m_repository.path().string()});

    EXPECT_THAT(outcomesIn(*loadMatrix(m_store, "", "plain")),
                ElementsAre("test_a[wide-acme] default pass"));
    EXPECT_THAT(outcomesIn(*loadMatrix(m_store, "", "read")),
                ElementsAre("test_a[wide] acme pass"));
}

TEST_F(OwnIdioms, AMarkThatAFixtureReadsIsTheCauseForTheCaseThatItNames)
{
    writeFixtureThatReadsMarks();
    writeTests(R"(
skip_lib = pytest.mark.skip_lib
def limits(function):
    marks = [pytest.mark.skip_lib(name, reason=why) for name, why in TABLE[function]]
    return lambda test: functools.reduce(lambda f, mark: mark(f), marks, test)
@skip_lib("cupy", reason="slow")
@skip_lib("jax.numpy", reason="slow")
def test_a(lib): pass
@limits(solve)
@skip_lib(host_only=True)
@pytest.mark.xfail_lib("jax.numpy", reason="off by one")
def test_b(lib): pass
)");

    EXPECT_THAT(causesOf("::test_a[cupy]", Outcome::Skip, "slow"),
                ElementsAre(R"(@skip_lib("cupy", reason="slow"): certain)"));
    EXPECT_THAT(causesOf("::test_a[jax.numpy]", Outcome::Skip, "slow"),
                ElementsAre(R"(@skip_lib("jax.numpy", reason="slow"): certain)"));
    EXPECT_EQ(skipOf("::test_b[cupy]", "needs the host"), "@skip_lib(host_only=True): certain");
    EXPECT_EQ(skipOf("::test_b[cupy]", "from the table"), "@limits(solve): possible");
    EXPECT_EQ(xfailOf("::test_b[jax.numpy]"),
              R"(@pytest.mark.xfail_lib("jax.numpy", reason="off by one"): certain)");
}

TEST_F(OwnIdioms, AHookActsForAMarkOnlyWhereTheTestHasIt)
{
    m_repository.write("conftest.py", R"(import pytest
PLATFORMS = {"darwin", "linux"}
def pytest_collection_modifyitems(config, items):
    for item in items:
        if "huge" not in item.keywords:
            continue
        item.add_marker(pytest.mark.skip(reason="needs --huge"))
def pytest_runtest_setup(item):
    wanted = PLATFORMS.intersection(mark.name for mark in item.iter_markers())
    if wanted and sys.platform not in wanted:
        pytest.skip("another platform")
    if item.get_closest_marker("quick") is None:
        pytest.skip("only quick tests")
)");
    writeTests(R"(
@pytest.mark.huge
@pytest.mark.darwin
def test_a(): pass
)");

    EXPECT_EQ(skipOf("::test_a", "needs --huge"), "@pytest.mark.huge: certain");
    EXPECT_EQ(skipOf("::test_a", "another platform"), "@pytest.mark.darwin: certain");
    EXPECT_EQ(skipOf("::test_a", "only quick tests"),
              R"(pytest.skip("only quick tests"): certain)");
}

TEST_F(OwnIdioms, MarksThatNoSourceExplainsCanBeDeclared)
{
    writeTests(R"(
@pytest.mark.runs_on("cpu", "xpu")
@pytest.mark.shun("xpu")
def test_a(): pass
)");
    m_column = "xpu";
    EXPECT_THAT(skipOf("::test_a", "no"), StartsWith("not resolved"));

    m_repository.write("crosshatch.toml", "[marks]\nshun = \"skip\"\nruns_on = \"only\"\n");
    EXPECT_THAT(causesOf("::test_a", Outcome::Skip, "no"),
                ElementsAre(R"(@pytest.mark.shun("xpu"): likely)"));
    m_column = "mps";
    EXPECT_THAT(causesOf("::test_a", Outcome::Skip, "no"),
                ElementsAre(R"(@pytest.mark.runs_on("cpu", "xpu"): likely)"));

    m_repository.write("crosshatch.toml", "[marks]\nshun = \"drop\"\n");
    EXPECT_THAT([&] { skipOf("::test_a", "no"); },
                testing::ThrowsMessage<Error>(HasSubstr("crosshatch.toml:2")));
}

TEST_F(OwnIdioms, TheColumnDecidesHoweverTheSuiteAsksForItsBackend)
{
    for (const auto& [column, cause] : {std::pair("rocm", R"(pytest.skip("no", ): certain)"),
                                        {"cpu", R"(pytest.skip("no"): certain)"}}) {
        m_column = column;
        for (const char* check :
             {"is_hip()", "current_backend() == 'hip'", "'rocm' in tags()",
              "get_target().backend in ('hip', 'tpu')", "matches(['tpu', 'rocm'])"}) {
            writeTests(std::string(R"(
from driver import is_hip, current_backend, get_target, tags
def matches(names):
    own = tags()
    for name in names:
        if name in own:
            return True
    return False
def test_a():
    if )") + check + R"(:
        pytest.skip("no", )
    else:
        pytest.skip("no")
)");
            EXPECT_THAT(causesOf("::test_a", Outcome::Skip, "no"), ElementsAre(cause)) << check;
        }
    }
}

TEST_F(OwnIdioms, AReasonThatADecoratorPutsTogetherIsRead)
{
    writeTests(R"(
def shun(*names, why=None):
    if why is None:
        why = "not on " + ", ".join(names)
    return unittest.skipIf(probe(names), why)
@shun("a", "b")
@shun("a")
@shun("c", why="hangs")
def test_a(): pass
)");

    EXPECT_EQ(skipOf("::test_a", "not on a"), R"(@shun("a"): certain)");
    EXPECT_EQ(skipOf("::test_a", "not on a, b"), R"(@shun("a", "b"): certain)");
    EXPECT_EQ(skipOf("::test_a", "hangs"), R"(@shun("c", why="hangs"): certain)");
}

TEST_F(OwnIdioms, GeneratedNamesLeadToTheirDef)
{
    writeTests(R"(
from absl.testing import parameterized
from parameterized import parameterized as other
class T(parameterized.TestCase):
    @parameterized.parameters(1, 2)
    def test_a(self, n): self.skipTest("a")
    @parameterized.named_parameters(("Wide", 1))
    def testB(self, n): self.skipTest("b")
    @other.expand([("wide",)])
    def test_c(self, n): self.skipTest("c")
@testing.parameterize({"n": 1})
class TestD(unittest.TestCase):
    def test_d(self): self.skipTest("d")
)");

    for (const auto& [name, reason] : {std::pair("T::test_a1", "a"),
                                       {"T::testBWide", "b"},
                                       {"T::test_c_0_wide", "c"},
                                       {"TestD_param_0_{n=1}::test_d", "d"}})
        EXPECT_EQ(skipOf(name, reason), "self.skipTest(\"" + std::string(reason) + "\"): certain");
}

TEST_F(OwnIdioms, TheLineInTheReportTellsLikeWordedCallsApart)
{
    m_repository.write("test_a.py", R"(import pytest
def test_a():
    if probe():
        pytest.skip("no")
    if other_probe():
        pytest.skip("no")
)");
    m_repository.write("test_b.py", R"(import pytest
pytest.importorskip("one")
pytest.importorskip("two")
)");
    const auto firstCauseIn = [](const std::string& out) {
        return out.substr(0, out.find("certain") == out.npos ? 0
                                                             : out.find('\n', out.find("certain")));
    };
    const auto ofA = [&](const std::string& text) {
        return firstCauseIn(whyOf(R"(classname="test_a" name="test_a")", "no", text));
    };

    EXPECT_THAT(ofA("/ci/test_a.py:6: no"),
                AllOf(HasSubstr("test_a.py:6"), Not(HasSubstr("py:4"))));
    EXPECT_THAT(ofA("C:\\ci\\test_a.py:4: no"),
                AllOf(HasSubstr("test_a.py:4"), Not(HasSubstr("py:6"))));
    EXPECT_EQ(ofA("/ci/other.py:6: no"), "");
    EXPECT_THAT(firstCauseIn(whyOf(R"(classname="" name="test_b")", "collection skipped",
                                   "('/ci/test_b.py', 3, \"Skipped: could not import 'two'\")")),
                HasSubstr("test_b.py:3"));
}

TEST_F(OwnIdioms, ASiteThatTheReportContradictsYieldsToOneWhoseReasonIsUnknown)
{
    writeFixtureThatReadsMarks();
    m_repository.write("test_a.py", R"(import pytest
@pytest.mark.xfail(probe(), reason="rounding")
@pytest.mark.xfail_lib("cupy", probe(), reason=REASONS[1])
@pytest.mark.skip_lib("cupy", probe(), reason=REASONS[0])
def test_a(lib):
    if probe():
        pytest.skip("no")
)");

    const auto out =
        whyOf(R"(classname="test_a" name="test_a[cupy]")", "no", "/ci/test_a.py:2: no");
    EXPECT_LT(out.find("test_a.py:4"), out.find("test_a.py:7"));
    EXPECT_THAT(out, Not(HasSubstr("certain")));
    EXPECT_THAT(causesOf("::test_a[cupy]", Outcome::XFail, "overflow").front(),
                HasSubstr("REASONS[1]"));
}

TEST_F(OwnIdioms, CodeThatRefersToItselfIsReadWhole)
{
    const std::string others = "from a import *\nfrom b import *\nfrom c import *\n";
    for (const char* name : {"a.py", "b.py"})
        m_repository.write(name, others);
    m_repository.write("c.py", others + "import unittest\nslow = unittest.skip('slow')\n");
    writeTests(R"(
from a import *
def nested(test):
    return test if enough(test) else nested(nested(test))
@nested
@unknown
@slow
def test_a(): pass
)");

    EXPECT_EQ(skipOf("::test_a", "slow"), "@slow: certain");
    EXPECT_THAT(m_warnings, IsEmpty());
}

TEST_F(OwnIdioms, OnlyANameThatTheFileCannotMakeCastsDoubtOnTheRevision)
{
    writeTests("\ndef test_b(): pass\n");
    EXPECT_THAT(skipOf("::test_a", "no"), HasSubstr("another revision"));

    writeTests("\nfor name in NAMES: globals()['test_' + name] = make(name)\n");
    EXPECT_THAT(skipOf("::test_a", "no"),
                AllOf(HasSubstr("may be made"), Not(HasSubstr("revision"))));
}

TEST_F(OwnIdioms, AListOfNodeIdsNamesWholeTestsAndIsLinted)
{
    writeTests("\ndef test_a(n): pass\ndef test_ab(): pass\n");
    m_repository.write("skiplist/xpu/core.txt",
                       "test_a.py::test_a\ntest_a.py::test_gone[4]\ntest_a.py::test_a\n");
    m_column = "xpu";

    EXPECT_THAT(absenceOf("::test_a[1]"), StartsWith("test_a.py::test_a: "));
    EXPECT_THAT(absenceOf("::test_ab"), StartsWith("not resolved"));
    m_column = "mps";
    EXPECT_THAT(absenceOf("::test_a[1]"), StartsWith("not resolved"));

    importBundle("linted", {{"xpu", {{"test_a.py::::test_ab"}}}});
    EXPECT_THAT(crosshatch({"lint", "linted", "--repo", m_repository.path().string()}).out,
                AllOf(HasSubstr("core.txt:2"), HasSubstr("core.txt:3")));
}

} // namespace
} // namespace crosshatch
