#include "tests/importers/dialects/pytorch/reading/cause_test.h"

namespace crosshatch {
namespace {

using Spellings = CauseTest;
using testing::StartsWith;

TEST_F(Spellings, DecoratorsAreFollowedThroughPackagesAndData)
{
    m_repository.write("support/__init__.py", "from .gates import *\n");
    m_repository.write("support/gates.py", R"(
import unittest as ut
from functools import partial
from torch.testing._internal import common_device_type as cdt
def needs_gpu(n=1): return ut.skipUnless(count() >= n, f"needs {n} GPUs")
twice = partial(partial(ut.skipIf, True), reason="twice")
BY_NAME = {"gpu": ut.skip("by name"), "ok": lambda f: f}
first, second = ut.skip("one"), ut.skip("two")
def on(device, why): return getattr(cdt, f"skip{device}If")(True, why)
def compose(*all):
    def apply(fn):
        for one in reversed(all):
            fn = one(fn)
        return fn
    return apply
class Marks:
    @classmethod
    def bug(cls, why): return ut.skip(why)
)");
    for (const auto& [decorator, reason] : std::map<std::string, std::string>{
             {"@S.needs_gpu(2)", "needs 2 GPUs"},
             {"@S.twice()", "twice"},
             {"@S.BY_NAME['gpu']", "by name"},
             {"@S.second", "two"},
             {"@S.on('XPU', 'looked up')", "looked up"},
             {"@S.compose(unittest.skipIf(False, 'no'), S.first)", "one"},
             {"@S.Marks.bug('known')", "known"}}) {
        writeTests("\nimport support as S\nclass T(TestCase):\n    @S.BY_NAME['ok']\n    "
                   + decorator
                   + "\n    def test_a(self, device): pass\n"
                     "instantiate_device_type_tests(T, globals())\n");

        EXPECT_EQ(skipOf("TXPU::test_a_xpu", reason), decorator + ": certain");
    }
}

TEST_F(Spellings, TheArgumentsOfAWrapperOrAnObjectTellTwoUsesApart)
{
    writeTests(R"(
from unittest import SkipTest as Nope
def broken_on(*devices):
    def wrap(fn):
        def run(self):
            if self.device_type in devices:
                raise Nope("broken")
        return run
    return wrap
class Gate:
    def __init__(self, device, why):
        self.device, self.why = device, why
    def __call__(self, fn):
        def run(case):
            if case.device_type == self.device:
                case.skipTest(self.why)
        return run
class T(TestCase):
    @broken_on("cpu", "cuda")
    @broken_on("xpu")
    @Gate("cuda", "gated")
    @Gate("xpu", "gated")
    def test_a(self, device): pass
instantiate_device_type_tests(T, globals())
)");

    EXPECT_EQ(skipOf("TXPU::test_a_xpu", "broken"), R"(@broken_on("xpu"): certain)");
    EXPECT_EQ(skipOf("TXPU::test_a_xpu", "gated"), R"(@Gate("xpu", "gated"): certain)");
}

TEST_F(Spellings, OperatorEntriesAreFoundHoweverTheirSetIsBuilt)
{
    for (const auto& [set, entry] : std::vector<std::pair<std::string, std::string>>{
             {"{xfail(n) for n in 'abs add'.split()}", "xfail(n)"},
             {"set(map(xfail, ['add']))", "map(xfail, ['add'])"},
             {"many('xpu', 'abs', 'add')", "many('xpu', 'abs', 'add')"},
             {"{*Known.fails}", "xfail('add')"},
             {"set(generated())", "xfail(name)"},
             {"sum([[xfail('add')], []], [])", "xfail('add')"},
             {"set().union(*{'a': [xfail('add')]}.values())", "xfail('add')"},
             {"chain.from_iterable([[xfail('add')]])", "xfail('add')"},
             {"[xfail(b.op, device_type=b.device) for b in (Bug('add'), Bug('add', 'cpu'))]",
              "Bug('add')"}}) {
        writeTests(R"(
from itertools import chain
@dataclass
class Bug:
    op: str
    device: str = "xpu"
def many(device, *names): return {xfail(n, device_type=device) for n in names}
class Known:
    fails = [xfail('add')]
def generated():
    for name in ("abs", "add"):
        yield xfail(name)
class T(TestCase):
    @ops(op_db)
    @skipOps()" + set
                   + R"()
    def test_a(self, device, dtype, op): pass
instantiate_device_type_tests(T, globals())
)");

        EXPECT_THAT(xfailOf("TXPU::test_a_add_xpu_int8"), StartsWith(entry + ": ")) << set;
        EXPECT_THAT(xfailOf("TXPU::test_a_mul_xpu_int8"), StartsWith("not resolved")) << set;
    }
}

TEST_F(Spellings, ConditionsOnNumbersDtypesAndCasesAreDecided)
{
    writeTests(R"(
import itertools
from torch.testing._internal.common_utils import decorateIf, parametrize
class T(TestCase):
    @decorateIf(unittest.skip("x"), lambda p: p["n"] > 2)
    @decorateIf(unittest.skip("x"), lambda p: p["n"] <= 0)
    @parametrize("n,m", itertools.product(range(4), [None]))
    def test_a(self, device, n, m): pass
    def test_b(self, device, dtype):
        if dtype.is_floating_point:
            self.skipTest("x")
        match self.device_type:
            case "cpu" | "cuda": self.skipTest('x')
            case _: raise unittest.SkipTest("x")
instantiate_device_type_tests(T, globals())
)");

    EXPECT_EQ(skipOf("TXPU::test_b_xpu_float32", "x"), R"(self.skipTest("x"): certain)");
    EXPECT_EQ(skipOf("TCPU::test_b_cpu_int8", "x"), "self.skipTest('x'): certain");
    EXPECT_EQ(skipOf("TXPU::test_b_xpu_int8", "x"), R"(raise unittest.SkipTest("x"): certain)");
    EXPECT_THAT(skipOf("TXPU::test_a_n_0_m0_xpu", "x"), HasSubstr("<= 0): certain"));
    EXPECT_THAT(skipOf("TXPU::test_a_n_3_m3_xpu", "x"), HasSubstr("> 2): certain"));
}

TEST_F(Spellings, CallsAreFoundInHelpersFixturesHooksAndSetUp)
{
    m_repository.write("conftest.py", R"(
import pytest
@pytest.fixture
def gpu(): pytest.skip("fixture")
def pytest_collection_modifyitems(items):
    for item in items:
        if "net" in item.name:
            item.add_marker(pytest.mark.skip(reason="hook"))
)");
    writeTests(R"(
def has_memory(): raise unittest.SkipTest("in a test")
def guard(): raise unittest.SkipTest("in a with")
if not supported(): pytest.skip("module", allow_module_level=True)
class Base(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        if a(): raise unittest.SkipTest("class")
    def setUp(self):
        if b(): self.skipTest("each")
    def need(self, what): self.skipTest(f"no {what}")
class T(Base):
    def test_a(self, gpu):
        self.need("driver")
        if not has_memory(): pass
        with guard() as g: pass
        c() or self.skipTest("short")
)");

    for (const char* reason :
         {"fixture", "hook", "in a test", "in a with", "module", "class", "each", "short"})
        EXPECT_THAT(skipOf("T::test_a", reason),
                    AllOf(HasSubstr('"' + std::string(reason) + '"'), HasSubstr(": certain")));
    EXPECT_EQ(skipOf("T::test_a", "no driver"), R"(self.skipTest(f"no {what}"): certain)");
}

TEST_F(Spellings, AClassIsSkippedWithoutAPlainDecorator)
{
    writeTests(R"(
def skip_each(cls):
    for name in dir(cls):
        setattr(cls, name, unittest.skip("each")(getattr(cls, name)))
    return cls
@skip_each
class TestEach(TestCase):
    def test_a(self): pass
class TestFlag(TestCase):
    __unittest_skip__ = True
    __unittest_skip_why__ = "flag"
    def test_a(self): pass
class TestLate(TestCase):
    def test_a(self): pass
TestLate = unittest.skip("late")(TestLate)
)");

    EXPECT_EQ(skipOf("TestEach::test_a", "each"), "@skip_each: certain");
    EXPECT_EQ(skipOf("TestFlag::test_a", "flag"), "True: certain");
    EXPECT_EQ(skipOf("TestLate::test_a", "late"), R"(unittest.skip("late")(TestLate): certain)");
}

TEST_F(Spellings, AnAttributeThatIsSetAgainIsNoConstant)
{
    writeTests(R"(
class State:
    ready = False
    @classmethod
    def start(cls): cls.ready = True
class T(TestCase):
    @unittest.skipIf(State.ready, "started")
    def test_a(self): pass
)");

    EXPECT_THAT(skipOf("T::test_a", "started"), HasSubstr("State.ready, \"started\"): certain"));
}

TEST_F(Spellings, AReasonThatOnlyOneSiteGivesIsAPossibleCause)
{
    writeTests(R"(
class Template:
    @unittest.skip("rare words")
    def test_a(self): pass
Made = type("Made", (Template, TestCase), {})
)");

    EXPECT_EQ(skipOf("Made::test_a", "rare words"), R"(@unittest.skip("rare words"): possible)");
    EXPECT_THAT(skipOf("Made::test_a", "other words"), StartsWith("not resolved"));
}

TEST_F(Spellings, MarksOfPytestCoverModulesCasesAndRunningTests)
{
    writeTests(R"(
pytestmark = [pytest.mark.skipif(old(), reason="module")]
class T:
    @pytest.mark.parametrize("x", [0, pytest.param(1, marks=pytest.mark.xfail)])
    def test_a(self, x): pass
    def test_b(self, request):
        request.applymarker(pytest.mark.xfail)
)");

    EXPECT_THAT(skipOf("T::test_a[0]", "module"), StartsWith("pytest.mark.skipif(old()"));
    EXPECT_EQ(xfailOf("T::test_a[1]"), "pytest.mark.xfail: certain");
    EXPECT_THAT(xfailOf("T::test_a[0]"), StartsWith("not resolved"));
    EXPECT_EQ(xfailOf("T::test_b"), "request.applymarker(pytest.mark.xfail): certain");
}

} // namespace
} // namespace crosshatch
