#include "models/domain/text.h"
#include "tests/app/usecases/patch/patch_test.h"

namespace crosshatch {
namespace {

class FreeingCells : public PatchTest {
protected:
    static std::string withOpSet(const std::string& entries, const std::string& dtypes = "int8")
    {
        return R"(import torch
from torch.testing._internal.common_device_type import ops, skip, skipOps, xfail

op_db = [OpInfo("abs", dtypes=(torch.int8, torch.)"
               + dtypes + R"()), OpInfo("add"), OpInfo("mul"), OpInfo("sub")]
kept = [skip, xfail, torch]
fails = {
)" + entries + R"(}

class T(TestCase):
    @skipOps(fails)
    @ops(op_db)
    def test_a(self, device, dtype, op):
        pass

instantiate_device_type_tests(T, globals())
)";
    }

    static ReportedCase onCpu(const std::string& op, Outcome outcome,
                              const std::string& dtype = "int8")
    {
        return {"test_a.py::TCPU::test_a_" + op + "_cpu_" + dtype, outcome};
    }

    static ReportedCase onXpu(const std::string& op, Outcome outcome)
    {
        return {"test_a.py::TXPU::test_a_" + op + "_xpu_int8", outcome};
    }

    std::string withoutStale(bool allowsWider = false)
    {
        return patched(
            {.action = PatchAction::Unskip, .staleOnly = true, .allowsWider = allowsWider});
    }

    /// A test whose set is in failures.py.
    static std::string usingSharedSet(const std::string& name)
    {
        return R"(from failures import )" + name + R"(
from torch.testing._internal.common_device_type import ops, skipOps

op_db = [OpInfo("abs"), OpInfo("add"), OpInfo("mul")]

class T(TestCase):
    @ops(op_db, allowed_dtypes=(torch.int8,))
    @skipOps()" + name
               + R"()
    def test_a(self, device, dtype, op):
        pass

instantiate_device_type_tests(T, globals())
)";
    }

    static std::string sharedSet(const std::string& entries)
    {
        return "from torch.testing._internal.common_device_type import xfail\n\nfails = {\n"
               + entries + "    xfail(\"mul\"),\n}\nmore_fails = fails | {xfail(\"sub\")}\n";
    }
};

TEST_F(FreeingCells, AStaleEntryGoesWithItsDuplicatesAndACommentStaysWhileItHeadsOthers)
{
    given(withOpSet(R"(    # Overflow
    xfail("abs"),
    xfail("add"),
    # Rounding
    xfail('abs'),  # again
)"),
          {{"cpu", {onCpu("abs", Outcome::XPass), onCpu("add", Outcome::XFail)}},
           {"xpu", {onXpu("abs", Outcome::XPass)}}});

    EXPECT_EQ(withoutStale(true), withOpSet("    # Overflow\n    xfail(\"add\"),\n"));
    ASSERT_EQ(m_patch.changing.size(), 2U);
    EXPECT_EQ(m_patch.changing[0].expected, Outcome::Pass);
    ASSERT_EQ(m_patch.alsoHidden.size(), 1U);
    EXPECT_EQ(labelOf(m_patch.alsoHidden[0]), "test_a on the other devices");
}

TEST_F(FreeingCells, AnEntryThatAnotherDeviceNeedsIsNarrowed)
{
    given(withOpSet("    xfail(\"abs\"),  # why\n"),
          {{"cpu", {onCpu("abs", Outcome::XPass)}}, {"xpu", {onXpu("abs", Outcome::XFail)}}});

    EXPECT_EQ(withoutStale(true), withOpSet("    xfail(\"abs\", device_type=\"xpu\"),  # why\n"));
}

TEST_F(FreeingCells, FreeingChosenCellsKeepsOneCopyOfTheEntryForTheDevicesThatNoRunHas)
{
    given(withOpSet("    xfail(\"abs\"),\n    xfail('abs'),\n"),
          {{"cpu", {onCpu("abs", Outcome::XPass)}}, {"xpu", {onXpu("abs", Outcome::XPass)}}});

    const auto text = patched({PatchAction::Unskip});

    EXPECT_THAT(text, AllOf(HasSubstr(R"(not params["device"].startswith(("cpu", "xpu")))"),
                            Not(HasSubstr("xfail("))));
    EXPECT_EQ(text.find("@decorateIf"), text.rfind("@decorateIf"));
    EXPECT_THAT(warnings(), ElementsAre(HasSubstr("--allow-wider")));
}

TEST_F(FreeingCells, EntriesThatAreStaleOnEveryDeviceOfTheRunStayForOthersInOneDecorator)
{
    given({{"failures.py", sharedSet("    xfail(\"abs\"),\n    xfail(\"add\"),\n")},
           {"test_a.py", usingSharedSet("fails")}},
          {{"cpu", {onCpu("abs", Outcome::XPass), onCpu("add", Outcome::XPass)}},
           {"xpu", {onXpu("abs", Outcome::XPass), onXpu("add", Outcome::XPass)}}});

    EXPECT_THAT(withoutStale(), HasSubstr(R"(class T(TestCase):
    @decorateIf(
        unittest.expectedFailure,
        lambda params: params["op"].formatted_name in ("abs", "add")
        and not params["device"].startswith(("cpu", "xpu")),
    )
    @ops()"));
    EXPECT_EQ(textOf("failures.py"), sharedSet(""));
    EXPECT_EQ(m_patch.changing.size(), 4U);
    EXPECT_THAT(m_patch.alsoHidden, IsEmpty());
}

TEST_F(FreeingCells, AnEntryThatIsStaleForTwoTestsMovesToBoth)
{
    given({{"failures.py", sharedSet("    xfail(\"abs\"),\n")},
           {"test_a.py", usingSharedSet("fails")},
           {"test_b.py", usingSharedSet("more_fails")}},
          {{"cpu",
            {onCpu("abs", Outcome::XPass),
             {"test_b.py::TCPU::test_a_abs_cpu_int8", Outcome::XPass}}}});

    withoutStale();

    EXPECT_EQ(textOf("failures.py"), sharedSet(""));
    for (const char* file : {"test_a.py", "test_b.py"})
        EXPECT_THAT(textOf(file), HasSubstr(R"(and not params["device"].startswith("cpu"))"));
    EXPECT_THAT(m_patch.alsoHidden, IsEmpty());
}

TEST_F(FreeingCells, ASetThatAFileOutsideTheRunUsesIsNotChangedForIt)
{
    given({{"failures.py", sharedSet("    xfail(\"abs\", device_type=\"cpu\"),\n")},
           {"test_a.py", usingSharedSet("fails")},
           {"test_b.py", usingSharedSet("more_fails")}},
          {{"cpu", {onCpu("abs", Outcome::XPass), onCpu("add", Outcome::Fail)}}});

    EXPECT_EQ(preview({.action = PatchAction::Unskip, .staleOnly = true}).diff, "");
    EXPECT_THAT(warnings(), Contains(HasSubstr("would also change test_b.py::T.test_a")));
    EXPECT_THAT(preview({PatchAction::Skip}).diff,
                AllOf(HasSubstr("DecorateInfo("), Not(HasSubstr("failures.py"))));
}

TEST_F(FreeingCells, AMarkForAllButOneDeviceStaysForThoseThatNoRunHas)
{
    const auto marked = [](const std::string& condition) {
        return "import os, pytest\ndevice_type = "
               "os.environ[\"DEVICE\"]\n@pytest.mark.xfail(device_type "
               + condition + ", strict=True)\ndef test_a():\n    make(device=device_type)\n";
    };
    const std::string test = "test_a.py::::test_a";
    given(marked("!= \"cpu\""), {{"cpu", {{test}}}, {"xpu", {{test, Outcome::XPass}}}});

    EXPECT_EQ(withoutStale(), marked("not in (\"cpu\", \"xpu\")"));
}

TEST_F(FreeingCells, ExpectedFailureMetaGoesUnlessARunUnderDynamoIsSkippedByIt)
{
    const Jobs plain{{"cpu", {{"test_a.py::TCPU::test_a_cpu"}}},
                     {"meta", {{"test_a.py::TMETA::test_a_meta", Outcome::XPass}}}};
    given(R"(from torch.testing._internal.common_device_type import expectedFailureMeta

class T(TestCase):
    @expectedFailureMeta
    def test_a(self, device): pass

instantiate_device_type_tests(T, globals())
)",
          plain);
    const PatchOrder stale{.action = PatchAction::Unskip, .staleOnly = true};
    EXPECT_THAT(preview(stale).diff,
                AllOf(HasSubstr("-    @expectedFailureMeta"), Not(HasSubstr("decorateIf"))));

    Jobs compiled = plain;
    compiled["cpu/dynamo"] = {
        {"test_a.py::TCPU::test_a_cpu", Outcome::Skip, "test doesn't currently work with dynamo"}};
    rerun(compiled);
    EXPECT_THAT(preview(stale).diff, HasSubstr("+    @decorateIf("));
}

TEST_F(FreeingCells, AMarkMovesIntoItsTestOnlyIfItsNamesMeanTheSameThere)
{
    for (const auto& [error, moves] : {std::pair("NotImplementedError", true), {"Own", false}}) {
        given(std::string(R"(import pytest

class TestA:
    Own = KeyError

    @pytest.mark.xfail(raises=)")
                  + error + R"()
    def test_a(self, size):
        pass
)",
              {{"cpu",
                {{"test_a.py::TestA::test_a[1]", Outcome::XPass},
                 {"test_a.py::TestA::test_a[2]", Outcome::XFail}}}});

        EXPECT_EQ(contains(withoutStale(), "request.applymarker("), moves) << error;
    }
}

TEST_F(FreeingCells, ADecoratorThatAlsoSkipsOnAnotherDeviceIsNotRemoved)
{
    const ReportedCases stale{{"test_a.py::TXPU::test_a_xpu", Outcome::XPass}};
    given(R"(from torch.testing._internal.common_device_type import expectedFailureXPU, skipCUDAIf

def troubled(test):
    return skipCUDAIf(True, "hangs")(expectedFailureXPU(test))

class T(TestCase):
    @troubled
    def test_a(self, device): pass

instantiate_device_type_tests(T, globals())
)",
          {{"xpu", stale}, {"cuda", {{"test_a.py::TCUDA::test_a_cuda", Outcome::Skip, "hangs"}}}});

    EXPECT_THAT(withoutStale(), HasSubstr("@decorateIf(troubled, "));
}

TEST_F(FreeingCells, ADeviceThatOnlyAnOlderRunHasStillCounts)
{
    given(withOpSet("    xfail(\"abs\"),\n"), {{"xpu", {onXpu("abs", Outcome::XFail)}}});
    rerun({{"cpu", {onCpu("abs", Outcome::XPass)}}});

    EXPECT_EQ(withoutStale(true), withOpSet("    xfail(\"abs\", device_type=\"xpu\"),\n"));
}

TEST_F(FreeingCells, AStaleDtypeLeavesItsTuple)
{
    given(withOpSet("    xfail(\"abs\", device_type=\"cpu\", dtypes=(torch.int8, torch.half)),\n",
                    "half"),
          {{"cpu", {onCpu("abs", Outcome::XPass), onCpu("abs", Outcome::XFail, "float16")}}});

    EXPECT_EQ(
        withoutStale(),
        withOpSet("    xfail(\"abs\", device_type=\"cpu\", dtypes=(torch.half,)),\n", "half"));
}

TEST_F(FreeingCells, AMarkThatIsStaleOnOneDeviceGetsANarrowerCondition)
{
    given(R"(import os
import pytest

DEVICE_TYPE = os.environ["DEVICE"]

class TestA:
    @pytest.mark.xfail(DEVICE_TYPE != "cpu", reason="why", strict=True)
    def test_a(self):
        pass
)",
          {{"cpu", {{"test_a.py::TestA::test_a"}}},
           {"cuda", {{"test_a.py::TestA::test_a", Outcome::XFail, "why"}}},
           {"xpu", {{"test_a.py::TestA::test_a", Outcome::XPass}}}});

    EXPECT_THAT(
        withoutStale(),
        HasSubstr(R"(xfail(DEVICE_TYPE not in ("cpu", "xpu"), reason="why", strict=True))"));
}

TEST_F(FreeingCells, ASecondCauseIsNamedAndAnUnusedImportGoes)
{
    given(R"(import unittest
from unittest import skip, TestCase

class T(TestCase):
    @skip("first")
    @unittest.skip("second")
    def test_a(self):
        pass
)",
          {{"cpu", {{"test_a.py::T::test_a", Outcome::Skip, "first"}}}});

    EXPECT_THAT(
        patched({PatchAction::Unskip}),
        AllOf(HasSubstr("import TestCase\n"), HasSubstr("):\n    @unittest.skip(\"second\")")));
    EXPECT_THAT(warnings(), ElementsAre(HasSubstr("will still be skipped by test_a.py:6")));
    EXPECT_THAT(m_patch.changing, IsEmpty());
}

TEST_F(FreeingCells, AnImportThatAnotherFileTakesFromHereStays)
{
    given({{"test_a.py", "from unittest import skip, TestCase\nclass T(TestCase):\n    "
                         "@skip('x')\n    def test_a(self): pass\n"},
           {"test_b.py", "from test_a import skip\n"}},
          {{"cpu", {{"test_a.py::T::test_a", Outcome::Skip, "x"}}}});

    EXPECT_EQ(
        patched({PatchAction::Unskip}),
        "from unittest import skip, TestCase\nclass T(TestCase):\n    def test_a(self): pass\n");
}

TEST_F(FreeingCells, AnEntryInAnInstalledPackageIsLeftOutAndTheRestIsWritten)
{
    m_folder.write("packages/shared.py", "import unittest\nclass Base(unittest.TestCase):\n    "
                                         "@unittest.expectedFailure\n    def test_b(self): pass\n");
    m_sources.folders = {m_folder / "packages"};
    given("from unittest import expectedFailure\nfrom shared import Base\nclass T(Base):\n    "
          "@expectedFailure\n    def test_a(self): pass\n",
          {{"cpu",
            {{"test_a.py::T::test_a", Outcome::XPass}, {"test_a.py::T::test_b", Outcome::XPass}}}});

    EXPECT_EQ(withoutStale(),
              "from shared import Base\nclass T(Base):\n    def test_a(self): pass\n");
    EXPECT_THAT(warnings(), ElementsAre(HasSubstr("shared.py:3 is outside the repository")));
}

TEST_F(FreeingCells, SyncAddsAndRemovesInOnePatchAndKeepsTheOrder)
{
    given(withOpSet("    # Sharding\n    xfail(\"sub\"),\n    xfail(\"abs\"),\n    skip(\"add\"),  "
                    "# hangs\n"),
          {{"cpu",
            {onCpu("abs", Outcome::XPass), onCpu("add", Outcome::Skip), onCpu("mul", Outcome::Fail),
             onCpu("sub", Outcome::XFail)}}});

    EXPECT_THAT(preview({PatchAction::Sync}).diff,
                AllOf(HasSubstr(R"(xfail("mul", device_type="cpu", dtypes=(torch.int8,)),)"),
                      HasSubstr(R"(not params["device"].startswith("cpu"))")));
    EXPECT_THAT(m_patch.alsoHidden, IsEmpty());
    EXPECT_EQ(patched({.action = PatchAction::Sync, .allowsWider = true}),
              withOpSet("    # Sharding\n    xfail(\"sub\"),\n    skip(\"add\"),  # hangs\n    # "
                        "Traceback of test_a_mul_cpu_int8\n    xfail(\"mul\"),\n"));
    EXPECT_THAT(m_patch.alsoHidden, Not(IsEmpty()));
}

TEST_F(FreeingCells, ASubtestLosesItsDecoratorAndKeepsItsCase)
{
    const auto withCases = [](const std::string& cases) {
        return "import unittest\nfrom torch.testing._internal.common_utils import parametrize, "
               "subtest\nclass T(unittest.TestCase):\n    @parametrize('n', ["
               + cases + "])\n    def test_a(self, n): pass\n";
    };
    given(withCases("subtest(1, decorators=[unittest.expectedFailure]), subtest(2, name='two', "
                    "decorators=[unittest.expectedFailure])"),
          {{"cpu",
            {{"test_a.py::T::test_a_n_1", Outcome::XPass},
             {"test_a.py::T::test_a_two", Outcome::XPass}}}});

    EXPECT_EQ(withoutStale(), withCases("1, subtest(2, name='two')"));
}

TEST_F(FreeingCells, AnIfGoesWithAllThatItGuards)
{
    const std::string bare = "import unittest\nclass T(unittest.TestCase):\n    def test_a(self): "
                             "pass\n    def test_b(self): pass\n";
    given(bare
              + "\nif slow():\n    unittest.expectedFailure(T.test_a)\n    "
                "unittest.expectedFailure(T.test_b)\n",
          {{"cpu",
            {{"test_a.py::T::test_a", Outcome::XPass}, {"test_a.py::T::test_b", Outcome::XPass}}}});

    EXPECT_EQ(withoutStale(), bare);
}

TEST_F(FreeingCells, AMarkOfAClassMovesToTheTestsThatStillNeedIt)
{
    const std::string mark = "@pytest.mark.xfail(is_old(), reason='why', strict=True)\n";
    given("import pytest\n" + mark
              + "class TestA:\n    def test_a(self): pass\n    def test_b(self): pass\n",
          {{"cpu",
            {{"test_a.py::TestA::test_a", Outcome::XPass},
             {"test_a.py::TestA::test_b", Outcome::XFail, "why"}}}});

    EXPECT_EQ(withoutStale(), "import pytest\nclass TestA:\n    def test_a(self): pass\n    " + mark
                                  + "    def test_b(self): pass\n");
}

} // namespace
} // namespace crosshatch
