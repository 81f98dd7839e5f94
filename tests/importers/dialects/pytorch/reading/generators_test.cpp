#include "tests/importers/dialects/pytorch/reading/cause_test.h"

namespace crosshatch {
namespace {

using Generators = CauseTest;
using testing::StartsWith;

TEST_F(Generators, ACopyOfAPatchedCopyKeepsItsSitesAndIsKeyedByItsNameInTheTemplate)
{
    writeTests(R"(
from torch.testing._internal.common_utils import parametrize
def slow_shapes(fn):
    fn._expected_failure_dynamic = True
    return fn
class Common:
    @unittest.skipIf(NO_GPU, "requires gpu")
    def test_a(self): pass
    @slow_shapes
    def test_b(self): pass
    @parametrize("n", (1, 2))
    def test_c(self, n): pass
    def test_d(self): pass
def make_dynamic_cls(cls, prop="_expected_failure_dynamic"):
    return make_test_cls_with_patches(cls, "Dyn", "_dyn", xfail_prop=prop)
failures = {"test_c_n_2_dyn": TestFailure(("cpu",)), "test_d_dyn": TestFailure(("xpu",)),
            "test_d": TestFailure(("cpu",))}
Template = make_dynamic_cls(Common)
if HAS_CPU:
    class DynCpuTests(TestCase): pass
    copy_tests(Template, DynCpuTests, "cpu", failures)
class DynGPUTests(TestCase): pass
copy_tests(Template, DynGPUTests, GPU_TYPE, failures)
)");

    EXPECT_EQ(skipOf("DynCpuTests::test_a_dyn_cpu", "requires gpu"),
              R"(@unittest.skipIf(NO_GPU, "requires gpu"): certain)");
    EXPECT_EQ(xfailOf("DynGPUTests::test_b_dyn_cuda"), "@slow_shapes: certain");
    EXPECT_THAT(xfailOf("DynCpuTests::test_c_n_2_dyn_cpu"), StartsWith("\"test_c_n_2_dyn\""));
    EXPECT_THAT(xfailOf("DynGPUTests::test_d_dyn_xpu"), StartsWith("\"test_d_dyn\""));
    for (const char* spared : {"DynCpuTests::test_c_n_1_dyn_cpu", "DynCpuTests::test_d_dyn_cpu"})
        EXPECT_THAT(xfailOf(spared), StartsWith("not resolved: nothing on")) << spared;
}

TEST_F(Generators, FactoriesAreFollowedThroughLoopsBranchesAndOneAnother)
{
    writeTests(R"(
def not_strict(fn):
    fn._expected_failure_strict = True
    return fn
class T(TestCase):
    @not_strict
    def test_a(self): pass
class GPUTests(TestCase): pass
copy_tests(T, GPUTests, GPU_TYPE)
def make(cls, strict):
    if strict:
        inner = make_test_cls_with_mocked_export(cls, "Strict", "_s", f, xfail_prop="_expected_failure_strict")
        made = make_test_cls_with_patches(inner, "Inline", "", decorator=unittest.skipIf(SLOW, "slow"))
    else:
        made = make_test_cls_with_mocked_export(cls, "Loose", "_l", f)
    globals()[made.__name__] = made
for one in [T, GPUTests]:
    make(one, True)
    make(one, False)
)");

    EXPECT_EQ(xfailOf("InlineStrictT::test_a_s"), "@not_strict: certain");
    EXPECT_EQ(xfailOf("StrictGPUTests::test_a_cuda_s"), "@not_strict: certain");
    EXPECT_EQ(skipOf("InlineStrictT::test_a_s", "slow"),
              R"(unittest.skipIf(SLOW, "slow"): certain)");
    EXPECT_THAT(xfailOf("LooseT::test_a_l"), StartsWith("not resolved: nothing on"));
}

TEST_F(Generators, OpcheckTestsKeepTheirOriginalsSitesAndMayGetMore)
{
    writeTests(R"(
class T(TestCase):
    @unittest.skipIf(NO_GPU, "no gpu")
    def test_a(self): pass
    def test_b(self): pass
class U(TestCase):
    def test_b(self): pass
optests.generate_opcheck_tests(T, ["aten"], additional_decorators={
    "test_faketensor__test_b": [unittest.skip("slow")],
    "test_pt2_compliant_tag_aten_mm": [unittest.expectedFailure],
})
optests.generate_opcheck_tests(U, ["aten"])
)");

    EXPECT_EQ(skipOf("T::test_schema__test_a", "no gpu"),
              R"(@unittest.skipIf(NO_GPU, "no gpu"): certain)");
    EXPECT_EQ(skipOf("T::test_faketensor__test_b", "slow"), R"(unittest.skip("slow"): certain)");
    EXPECT_EQ(xfailOf("T::test_pt2_compliant_tag_aten_mm"), "unittest.expectedFailure: certain");
    for (const char* spared : {"T::test_schema__test_b", "U::test_faketensor__test_b"})
        EXPECT_THAT(skipOf(spared, "other"), StartsWith("not resolved: nothing on")) << spared;
}

TEST_F(Generators, ARuleForSamplesIsACauseOnlyForItsOperators)
{
    writeTests(R"(
from torch.testing._internal.common_device_type import ops
from torch.testing._internal.opinfo.core import SkipRule, XFailRule, sample_skips_and_xfails
RULES = [
    SkipRule(op_match_fn=lambda device, op: op.full_name == "nn.linear"),
    XFailRule(op_match_fn=lambda device, op: True),
    SkipRule(lambda device, op: op.full_name in {"mean", "sum"}),
]
class T(TestCase):
    @ops(my_db)
    @sample_skips_and_xfails([*RULES])
    def test_a(self, device, dtype, op): pass
instantiate_device_type_tests(T, globals())
)");

    EXPECT_THAT(causesOf("TCPU::test_a_nn_linear_cpu_float32", Outcome::Skip, "Skipped!"),
                ElementsAre(StartsWith("SkipRule(op_match_fn=")));
    EXPECT_THAT(causesOf("TCPU::test_a_sum_cpu_float32", Outcome::Skip, "Skipped!"),
                ElementsAre(StartsWith("SkipRule(lambda")));
    EXPECT_THAT(skipOf("TCPU::test_a_add_cpu_float32", "Skipped!"), StartsWith("not resolved"));
}

TEST_F(Generators, CasesWithKnownNamesKeepTheirSitesAmongCasesThatCannotBeRead)
{
    writeTests(R"(
from torch.testing._internal.common_utils import parametrize, subtest
known = [subtest(1, name="one", decorators=[unittest.expectedFailure]), subtest(2, name="two")]
made = [subtest(op, name=f"[{op}]", decorators=[unittest.expectedFailure] if op in BAD else [])
        for op in registered()]
class T(TestCase):
    @parametrize("x", known + made)
    def test_a(self, x): pass
)");

    EXPECT_THAT(causesOf("T::test_a_one", Outcome::XFail),
                ElementsAre(AllOf(StartsWith("subtest(1,"), testing::EndsWith("certain"))));
    EXPECT_THAT(causesOf("T::test_a_[abs]", Outcome::XFail),
                ElementsAre(AllOf(StartsWith("subtest(op,"), Not(testing::EndsWith("certain")))));
    EXPECT_THAT(xfailOf("T::test_a_two"), StartsWith("not resolved"));
}

TEST_F(Generators, OfTwoGuardsWithOneReasonThatOfARareMachineComesSecond)
{
    writeTests(R"(
class T(TestCase):
    @unittest.skipIf(IS_WINDOWS, "triton")
    @unittest.skipIf(not SM80OrLater, "triton")
    def test_a(self): pass
)");

    EXPECT_EQ(skipOf("T::test_a", "triton"),
              R"(@unittest.skipIf(not SM80OrLater, "triton"): possible)");
}

TEST_F(Generators, AFileWithItsOwnFinderImportsItsNeighbour)
{
    m_repository.write(
        "test_math.py",
        "import unittest\nclass Base:\n    @unittest.skip('no')\n    def test_a(self): pass\n");
    writeTests(R"(
sys.meta_path.insert(0, Redirect())
import stdlib.test_math as test_math
class T(test_math.Base): pass
)");

    EXPECT_EQ(skipOf("T::test_a", "no"), "@unittest.skip('no'): certain");
}

TEST_F(Generators, AFailureThatAHelperMakesIsAnEntryWhereItIsCalled)
{
    writeTests(R"(
def on_cpu(is_skip=False):
    return TestFailure(("cpu",), is_skip=is_skip)
class Common:
    def test_a(self): pass
    def test_b(self): pass
CPU_TEST_FAILURES = {"test_a": on_cpu(is_skip=True), "test_b": on_cpu()}
class T(TestCase): pass
copy_tests(Common, T, "cpu", CPU_TEST_FAILURES)
)");

    EXPECT_EQ(skipOf("T::test_a_cpu", "Skipped!"), R"("test_a": on_cpu(is_skip=True): certain)");
    EXPECT_EQ(xfailOf("T::test_b_cpu"), R"("test_b": on_cpu(): certain)");
}

TEST_F(Generators, TheExitCodeOfAWorkerTellsWhichDecoratorActed)
{
    writeTests(R"(
import sys
TEST_SKIPS = {"gpu-1": TestSkip(75, "Need 1"), "gpu-2": TestSkip(77, "Need 2")}
def gpus(x):
    def decorator(func):
        def wrapper(*args):
            if count() >= x:
                return func(*args)
            sys.exit(TEST_SKIPS[f"gpu-{x}"].exit_code)
        return wrapper
    return decorator
class T(TestCase):
    @gpus(1)
    @gpus(2)
    def test_a(self): pass
)");

    EXPECT_EQ(skipOf("T::test_a", "Need 2"), "@gpus(2): certain");
}

TEST_F(Generators, ClassesThatCopyEachOtherAreRead)
{
    writeTests(R"(
class A(TestCase):
    @unittest.skip("no")
    def test_a(self): pass
class B(TestCase): pass
copy_tests(A, B, "x")
copy_tests(B, A, "y")
)");

    EXPECT_EQ(skipOf("B::test_a_x", "no"), R"(@unittest.skip("no"): certain)");
}

TEST_F(Generators, AGeneratedClassMayBeImported)
{
    m_repository.write("shapes.py", R"(
from unittest import expectedFailure
class T:
    @expectedFailure
    def test_a(self, device): pass
TCPU = None
instantiate_device_type_tests(T, globals())
)");
    writeTests("\nfrom shapes import TCPU\n");

    EXPECT_EQ(xfailOf("TCPU::test_a_cpu"), "@expectedFailure: certain");
}

TEST_F(Generators, ATestWithoutADefIsUnderItsClassAndMayBeSkippedByAnImportedHelper)
{
    m_repository.write("cases.py",
                       "import unittest\ndef run(): raise unittest.SkipTest('not here')\n");
    writeTests(R"(
from cases import run
@unittest.skipIf(OLD, "too old")
class T(TestCase): pass
setattr(T, "test_" + name, run)
)");

    EXPECT_EQ(skipOf("T::test_relu", "too old"), R"(@unittest.skipIf(OLD, "too old"): certain)");
    EXPECT_EQ(skipOf("T::test_relu", "not here"), "raise unittest.SkipTest('not here'): possible");
    EXPECT_THAT(skipOf("T::test_relu", "other"), StartsWith("not resolved"));
}

TEST_F(Generators, ACaseWhoseValueIsNotReadIsKnownByItsPosition)
{
    writeTests(R"(
from torch.testing._internal.common_utils import parametrize, subtest
bad = [unittest.expectedFailure]
class T(TestCase):
    @parametrize("T", [np.uint8, subtest(np.uint16, decorators=bad), subtest(np.uint32, decorators=bad)])
    def test_a(self, T): pass
)");

    EXPECT_THAT(causesOf("T::test_a_T1", Outcome::XFail),
                ElementsAre("subtest(np.uint16, decorators=bad): certain"));
    EXPECT_THAT(causesOf("T::test_a_T_wide", Outcome::XFail),
                testing::Each(testing::EndsWith("): possible")));
}

TEST_F(Generators, AComputedNumberLabelsItsCase)
{
    writeTests(R"(
from torch.testing._internal.common_utils import parametrize, subtest
bad = [unittest.expectedFailure]
class T(TestCase):
    @parametrize("n", [subtest(2**31 - 1, decorators=bad), subtest(-(3 * 4 + 1), decorators=bad), 9**63])
    def test_a(self, n): pass
)");

    EXPECT_EQ(xfailOf("T::test_a_n_2147483647"), "subtest(2**31 - 1, decorators=bad): certain");
    EXPECT_EQ(xfailOf("T::test_a_n_-13"), "subtest(-(3 * 4 + 1), decorators=bad): certain");
}

TEST_F(Generators, ASuitesOwnParametrizerLeavesTheLongestOperator)
{
    writeTests(R"(
class layouts(_TestParametrizer): pass
op_db = [OpInfo("amax"), OpInfo("masked.amax", skips=(DecorateInfo(unittest.expectedFailure),))]
class T(TestCase):
    @layouts()
    @ops(op_db)
    def test_a(self, layout, device, dtype, op): pass
)");

    EXPECT_EQ(xfailOf("TCPU::test_a_sparse_coo_masked_amax_cpu_int8"),
              "DecorateInfo(unittest.expectedFailure): certain");
    EXPECT_THAT(xfailOf("TCPU::test_a_sparse_coo_amax_cpu_int8"), StartsWith("not resolved"));
}

TEST_F(Generators, ACallbackOfTheClassIsFoundByItsReason)
{
    writeTests(R"(
class Cases:
    def test_a(self): check(self.do)
class A(Cases):
    def do(self): pytest.xfail("complex")
class B(Cases):
    def do(self): pytest.xfail(reason="complex")
)");

    EXPECT_THAT(causesOf("B::test_a", Outcome::XFail, "complex"),
                ElementsAre(R"(pytest.xfail(reason="complex"): possible)"));
}

TEST_F(Generators, OperatorsKeepTheirEntriesThroughAPartialAndASlice)
{
    writeTests(R"(
from functools import partial
op_db = [OpInfo("add", skips=(DecorateInfo(unittest.skip("Skipped!"), "T"),))]
_ops = partial(ops, dtypes=OpDTypes.supported)
class T(TestCase):
    @_ops(op_db[START:END])
    def test_a(self, device, dtype, op): pass
)");

    EXPECT_EQ(skipOf("TCPU::test_a_add_cpu_int8", "Skipped!"),
              R"(DecorateInfo(unittest.skip("Skipped!"), "T"): certain)");
}

TEST_F(Generators, TheReasonsOfTheRealTreeSingleOutTheirDecorator)
{
    const std::string helpers = R"(
import functools
import numpy.core as np
always = functools.partial(unittest.skipIf, True)
def not_traced(msg):
    def decorator(fn):
        if not isinstance(fn, type):
            def wrapper(*args):
                if TRACED:
                    raise unittest.SkipTest(msg)
            return wrapper
        if TRACED:
            fn.__unittest_skip__ = True
            fn.__unittest_skip_why__ = msg
        return fn
    return decorator
def at_least(n):
    def decorator(fn):
        def wrapper(self, devices):
            if len(devices) < n:
                reason = f"fewer than {n} devices"
                raise unittest.SkipTest(reason)
        return wrapper
    return decorator
)";
    for (const auto& [decorator, reason] : std::map<std::string, std::string>{
             {"@always", "Skipped"},
             {"@at_least(2)", "fewer than 2 devices"},
             {"@not_traced('second')", "second"},
             {"@unittest.skipIf(np.__name__ == 'numpy.core', 'core')", "core"}}) {
        writeTests((helpers + "class T(TestCase):\n    @not_traced('first')\n    ")
                       .append(decorator)
                       .append("\n    @onlyCUDA\n    def test_a(self, device): pass\n"));

        EXPECT_EQ(skipOf("TCPU::test_a_cpu", reason),
                  decorator + (reason == "Skipped" ? ": likely" : ": certain"));
    }
    writeTests(helpers + "@not_traced('whole')\nclass T(TestCase):\n    def test_a(self): pass\n");
    EXPECT_EQ(skipOf("T::test_a", "whole"), "@not_traced('whole'): certain");
}

TEST_F(Generators, OfUndecidedSitesTheFullerReasonWinsAndARepeatedDecoratorIsNoRival)
{
    writeTests(R"(
@unittest.skipIf(NO_GPU, "no gpu")
class T(TestCase):
    @unittest.skipIf(NO_GPU, "no gpu")
    def test_a(self, fn):
        if a(): self.skipTest(f"{fn} only handles int")
        if b(): self.skipTest(f"{fn} is bitwise, only handles int")
)");

    EXPECT_THAT(skipOf("T::test_a", "no gpu"), testing::EndsWith(": certain"));
    EXPECT_EQ(skipOf("T::test_a", "and is bitwise, only handles int"),
              R"(self.skipTest(f"{fn} is bitwise, only handles int"): possible)");
}

} // namespace
} // namespace crosshatch
