#include "models/domain/text.h"
#include "tests/app/usecases/patch/patch_test.h"

namespace crosshatch {
namespace {

/// A run of one cell, and what its patch must hold.
struct LoneCell {
    const char* name;
    std::string source;
    std::string column;
    ReportedCase result;
    PatchAction action;
    /// Empty if the cell is to be left out.
    std::string written;
};

std::string deviceTestWith(const std::string& decorators, const std::string& parameters,
                           const std::string& body = "pass", const std::string& top = "")
{
    return "import torch, unittest\nfrom torch.testing._internal.common_device_type import ops, "
           "onlyCUDA, skipOps, xfail\nfrom torch.testing._internal.common_utils import "
           "parametrize\n"
           + top + "class T(TestCase):\n" + decorators + "    def test_a(self, device" + parameters
           + "):\n        " + body + "\ninstantiate_device_type_tests(T, globals())\n";
}

std::vector<LoneCell> loneCells()
{
    using enum PatchAction;
    const auto red = [](const std::string& test) {
        return ReportedCase{"test_a.py::" + test, Outcome::Fail,
                            "RuntimeError: no \"kernel\"\nat all"};
    };
    const auto skipped = [](const std::string& test, const char* reason = "off") {
        return ReportedCase{"test_a.py::" + test, Outcome::Skip, reason};
    };
    const std::string dtypes = "    @dtypes(torch.int8, torch.half)\n";
    const std::string heirs =
        "class A(TestCase):\n    def test_a(self):\n        pass\nclass B(A):\n    x = 1\n";
    const auto operatorWith = [](const std::string& more) {
        return "op_db = [OpInfo('abs', dtypes=(torch.int8, torch.half)" + more + ")]\n";
    };
    const auto parametrized = [](const std::string& cases, const std::string& top = "") {
        return "import pytest\n" + top + "@pytest.mark.parametrize(" + cases
               + ")\ndef test_a(n):\n    pass\n";
    };
    return {
        {"AnotherDtype", deviceTestWith(dtypes, ", dtype"), "xpu", red("TXPU::test_a_xpu_int8"),
         Skip, "['dtype'] == torch.int8"},
        {"ReasonQuotesTheFailure", deviceTestWith("    @tf32()\n", ""), "xpu",
         red("TXPU::test_a_xpu"), Skip,
         "@skipXPUIf(True, 'RuntimeError: no 'kernel'')\n    @tf32()"},
        {"UnreadValues", deviceTestWith("    @parametrize('n', sizes())\n", ", n"), "xpu",
         red("TXPU::test_a_n_1_xpu"), Skip, "if self._testMethodName == 'test_a_n_1_xpu':"},
        {"EqualValues", deviceTestWith("    @parametrize('n', [1, True])\n", ", n"), "xpu",
         red("TXPU::test_a_n_1_xpu"), Skip, "self._testMethodName =="},
        {"AnOperatorWithParameters",
         deviceTestWith("    @ops(op_db)\n    @parametrize('n', [2, 3])\n", ", dtype, op, n",
                        "pass", operatorWith("")),
         "xpu", red("TXPU::test_a_abs_n_2_xpu_int8"), Skip, "params['n'] == 2"},
        {"AnUnknownGeneratorBeforeAnOperator",
         deviceTestWith("    @layouts()\n    @ops(some())\n", ", dtype, op, layout"), "xpu",
         red("TXPU::test_a_coo_abs_xpu_int8"), Skip,
         "self._testMethodName == 'test_a_coo_abs_xpu_int8'"},
        {"JoinsAnEntry",
         deviceTestWith("    @skipOps({xfail('abs', device_type='xpu', dtypes=(torch.half,))})\n   "
                        " @ops(op_db)\n",
                        ", dtype, op", "pass", operatorWith("")),
         "xpu", red("TXPU::test_a_abs_xpu_int8"), XFail, "dtypes=(torch.half, torch.int8))"},
        {"AnHeir", heirs, "cpu", red("A::test_a"), Skip, "if type(self).__name__ == 'A':"},
        {"ACopy", "class A(TestCase):\n    def test_a(self):\n        pass\nB = copied(A)\n", "cpu",
         red("A::test_a"), Skip, "if type(self).__name__ == 'A':"},
        {"AFixturesValues",
         "import pytest\n@pytest.mark.parametrize('n', [2, 3])\ndef test_a(n, kind):\n    pass\n",
         "cpu", red("::test_a[x-2]"), Skip, "request.node.name == 'test_a[x-2]'"},
        {"AListThatTestsShare", parametrized("'n', SIZES", "SIZES = [2, 3]\n"), "cpu",
         red("::test_a[2]"), Skip, "if n == 2:"},
        {"AComputedValue", parametrized("'n', [x + 's' for x in ('a', 'b')]"), "cpu",
         red("::test_a[as]"), Skip, "if n == 'as':"},
        {"ATupleOfOne", parametrized("('n',), [(2,), (3,)]"), "cpu", red("::test_a[2]"), Skip,
         "pytest.skip("},
        {"AnImportThatNeverRuns", "if TYPE_CHECKING:\n    import pytest\ndef test_a():\n    pass\n",
         "cpu", red("::test_a"), Skip, "import pytest\n\nif TYPE"},
        {"UnittestGetsNoMark",
         "import unittest\ndevice_type = pick()\nclass T(unittest.TestCase):\n    def "
         "test_a(self):\n        pass\n",
         "xpu", red("T::test_a"), XFail, "unittest.expectedFailure(T.test_a)"},
        {"TheSuitesOwnCheck",
         "import pytest\nfrom gpu import is_hip\ndef test_a():\n    assert is_hip()\n", "rocm",
         red("::test_a"), Skip, "skipif(is_hip(), reason="},
        {"FreedOnOneDevice", deviceTestWith("    @unittest.skip('off')\n", ""), "cpu",
         skipped("TCPU::test_a_cpu"), Unskip,
         "lambda params: not params['device'].startswith('cpu')"},
        {"FreedFromACall",
         deviceTestWith(dtypes, ", dtype", "if old():\n            self.skipTest('off')"), "cpu",
         skipped("TCPU::test_a_cpu_int8"), Unskip,
         "if old() and self._testMethodName != 'test_a_cpu_int8':"},
        {"FreedAmongUnreadValues",
         deviceTestWith("    @unittest.skip('off')\n    @parametrize('n', sizes())\n", ", n"),
         "cpu", skipped("TCPU::test_a_n_1_cpu"), Unskip,
         "if self._testMethodName != 'test_a_n_1_cpu':\n            self.skipTest('off')"},
        {"FreedFromADecorateInfo",
         deviceTestWith(
             "    @ops(op_db)\n", ", dtype, op", "pass",
             operatorWith(", skips=(DecorateInfo(unittest.skip('off'), 'T', 'test_a'),)")),
         "cpu", skipped("TCPU::test_a_abs_cpu_int8"), Unskip, "active_if=lambda params: not ("},
        {"AnEntryForAllTestsStays",
         deviceTestWith("    @ops(op_db)\n", ", dtype, op", "pass",
                        operatorWith(", skips=(DecorateInfo(unittest.skip('off')),)")),
         "cpu", skipped("TCPU::test_a_abs_cpu_int8"), Unskip, ""},
        {"FreedAsATupleOfOne",
         parametrized("('n',), [(1,), pytest.param(2, marks=pytest.mark.skip(reason='off'))]"),
         "cpu", skipped("::test_a[2]"), Unskip, "[(1,), pytest.param(2)]"},
        {"AStringConditionKeepsItsImport",
         "import sys\nimport pytest\n@pytest.mark.skipif(sys.flags, reason='off')\ndef test_a(): "
         "pass\n@pytest.mark.skipif('sys.flags', reason='x')\ndef test_b(): pass\n",
         "cpu", skipped("::test_a"), Unskip, "import sys\nimport pytest\ndef test_a"},
    };
}

class ARunOfOneCell : public PatchTest, public testing::WithParamInterface<std::size_t> {};

TEST_P(ARunOfOneCell, GetsAnEditThatSparesWhatTheSourceGeneratesBesideIt)
{
    const LoneCell cell = loneCells().at(GetParam());
    given(cell.source, {{cell.column, {cell.result}}});

    const auto text = replaced(patched({cell.action}), '"', '\'');

    EXPECT_THAT(text, HasSubstr(cell.written)) << joined(warnings(), "\n");
    EXPECT_EQ(m_patch.changing.size(), cell.written.empty() ? 0U : 1U) << joined(warnings(), "\n");
    EXPECT_EQ(m_patch.isPartial(), cell.written.empty());
    EXPECT_THAT(m_patch.alsoHidden, IsEmpty());
}

INSTANTIATE_TEST_SUITE_P(Patches, ARunOfOneCell, testing::Range<std::size_t>(0, loneCells().size()),
                         [](const auto& row) { return loneCells()[row.param].name; });

class ExactPatches : public PatchTest {};

TEST_F(ExactPatches, AWiderRemovalIsCleanAndNamesWhatElseItFrees)
{
    given(deviceTestWith("    @unittest.skip('off')\n", "", "unittest.main()"),
          {{"cpu", {{"test_a.py::TCPU::test_a_cpu", Outcome::Skip, "off"}}}});

    EXPECT_EQ(patched({.action = PatchAction::Unskip, .allowsWider = true}),
              deviceTestWith("", "", "unittest.main()"));
    ASSERT_EQ(m_patch.alsoHidden.size(), 1U);
    EXPECT_EQ(labelOf(m_patch.alsoHidden[0]), "test_a on the other devices");
}

TEST_F(ExactPatches, ASiteGoesWithoutItsDuplicate)
{
    const std::string once = "@pytest.mark.xfail\ndef test_a(): pass\n";
    given("import pytest\n@pytest.mark.xfail\n" + once,
          {{"cpu", {{"test_a.py::::test_a", Outcome::XFail}}}});

    EXPECT_EQ(patched({.action = PatchAction::Unskip, .sites = {{"test_a.py", 3}}}),
              "import pytest\n" + once);
}

TEST_F(ExactPatches, AJobWithoutTheCompilersFlagGetsNoMarker)
{
    given({{"test/inductor_skips/U.test_old", ""},
           {"test/inductor/test_b.py", "class T(TestCase):\n    def test_a(self): pass\n"}},
          {{"cuda/inductor", {{"inductor/test_b.py::T::test_a", Outcome::Fail}}}});

    EXPECT_THAT(preview({}).diff,
                AllOf(HasSubstr("@unittest.skip"), Not(HasSubstr("inductor_skips"))));
}

TEST_F(ExactPatches, AnInheritedTestIsNotSkippedAtItsDefHoweverTheBaseIsSpelt)
{
    const std::string nested = R"(import unittest
class Outer:
    class Base(unittest.TestCase):
        def test_a(self): pass
)";
    for (const std::string heirs :
         {"class TestA(Outer.Base): pass\nclass TestB(Outer.Base): pass\n",
          "class TestA(Outer.Base): pass\nclass TestB(Outer.Base[int]): pass\n",
          "Same = Outer.Base\nclass TestA(Outer.Base): pass\nclass TestB(Same): pass\n"}) {
        given(nested + heirs, {{"cpu", {{"test_a.py::TestA::test_a", Outcome::Fail}}}});

        EXPECT_THAT(patched({}), AllOf(HasSubstr(nested), HasSubstr("skip"))) << heirs;
    }
}

TEST_F(ExactPatches, ATestWhoseFailureIsSwallowedIsNotExpectedToFailAsWell)
{
    given(R"(from torch.testing._internal.common_device_type import expectedFailureMeta
class T(TestCase):
    @expectedFailureMeta
    def test_a(self, device): pass
instantiate_device_type_tests(T, globals())
)",
          {{"meta", {{"test_a.py::TMETA::test_a_meta", Outcome::Fail}}}});

    EXPECT_EQ(preview({PatchAction::XFail}).diff, "");
    EXPECT_THAT(warnings(), Contains(HasSubstr("test_a.py:3 already silences it")));
}

TEST_F(ExactPatches, AJobThatOnlyTestsDynamoGetsNoMarker)
{
    given({{"test/dynamo_skips/U.test_old", ""},
           {"test/test_b.py", "class T(TestCase):\n    def test_a(self): pass\n"}},
          {{"cpu/dynamo_core", {{"test_b.py::T::test_a", Outcome::Fail}}}});

    EXPECT_THAT(preview({}).diff, AllOf(HasSubstr("@unittest.skip"), Not(HasSubstr("dynamo_skips")),
                                        Not(HasSubstr("DYNAMO"))));
}

TEST_F(ExactPatches, AMarkerOfCPythonsTestsNamesTheirFile)
{
    given(
        {{"test/dynamo_skips/U.test_old", ""},
         {"test/dynamo/cpython/3_13/test_set.py",
          "class T(TestCase):\n    def test_a(self): pass\n"}},
        {{"cpu/dynamo_wrapped", {{"dynamo/cpython/3_13/test_set.py::T::test_a", Outcome::Fail}}}});

    EXPECT_THAT(preview({}).diff, HasSubstr("test/dynamo_skips/CPython313-test_set-T.test_a"));
}

TEST_F(ExactPatches, AFailureUnderASwitchIsSkippedOnlyUnderIt)
{
    for (const std::string variant : {"aot_eager", "crossref"}) {
        given("from torch.testing._internal.common_utils import TestCase\n"
              "class T(TestCase):\n    def test_"
                  + variant + "(self): pass\n",
              {{"cpu/" + variant, {{"test_a.py::T::test_" + variant, Outcome::Fail}}}});

        EXPECT_THAT(preview({}).diff, HasSubstr("skipIf(TEST_WITH_" + uppered(variant)));
    }
}

TEST_F(ExactPatches, ADecoratorThatSkipsOnDevicesIsLearnedFromItsNeighbours)
{
    given(
        {{"gates.py", R"(import unittest, accel
def avoid_on(*names):
    def decorate(test):
        def gated(self):
            if accel.BACKEND in names:
                raise unittest.SkipTest("not here")
            test(self)
        return gated
    return decorate
)"},
         {"test_a.py", "import gates\nclass T(TestCase):\n    @gates.avoid_on('xpu')\n    def "
                       "test_b(self): pass\n    def test_a(self): pass\n"}},
        {{"cpu", {{"test_a.py::T::test_a"}}}, {"cuda", {{"test_a.py::T::test_a", Outcome::Fail}}}});

    EXPECT_THAT(patched({.reason = "why"}),
                HasSubstr("    @gates.avoid_on('cuda')  # why\n    def test_a"));
}

TEST_F(ExactPatches, AnAbsentCellIsFreedFromTheListOfItsDevice)
{
    given({{"test_a.py", "def test_a(): pass\ndef test_b(): pass\n"},
           {"skiplist/xpu/a.txt", "test_a.py::test_a\ntest_a.py::test_c\n"}},
          {{"cpu", {{"test_a.py::::test_a"}, {"test_a.py::::test_b"}}},
           {"xpu", {{"test_a.py::::test_b"}}}});

    patched({PatchAction::Unskip}, "xpu");

    EXPECT_EQ(textOf("skiplist/xpu/a.txt"), "test_a.py::test_c\n");
}

} // namespace
} // namespace crosshatch
