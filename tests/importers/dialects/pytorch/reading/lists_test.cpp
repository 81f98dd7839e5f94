#include "models/domain/text.h"
#include "tests/importers/dialects/pytorch/reading/cause_test.h"

namespace crosshatch {
namespace {

using testing::StartsWith;

class Lists : public CauseTest {
protected:
    Lists() { writeGeneric(""); }

    void writeGeneric(const std::string& above, const std::string& decorators = "",
                      const std::string& limits = "") const
    {
        writeTests("\n" + above + "\nclass TestT(TestCase):\n    " + decorators
                   + "\n    def test_a(self, device, dtype, op): pass\n"
                     "instantiate_device_type_tests(TestT, globals(), allow_xpu=True"
                   + limits + ")\n");
    }
};

TEST_F(Lists, ADisabledTestIsMatchedByTheStartOfItsClassAndLessItsDtype)
{
    m_repository.write("disabled-tests.json",
                       R"j({"test_a (__main__.TestT)": ["https://x/1", []]})j");
    const std::string reason = "Test is disabled because an issue exists disabling it: https://x/1";

    EXPECT_THAT(skipOf("TestTCUDA::test_a_cuda_int8", reason), StartsWith("\"test_a (__main__"));
    EXPECT_THAT(skipOf("TestTXPU::test_a_xpu_int8", reason), StartsWith("not resolved"));
    EXPECT_THAT(skipOf("TestTXPU::test_a_xpu", reason),
                AllOf(StartsWith("not resolved"), HasSubstr("list of disabled tests")));
}

TEST_F(Lists, AscendsListTakesBothNamesOfItsDevice)
{
    m_column = "npu";
    m_repository.write("unsupported_test_cases/.pytorch-disabled-tests.json",
                       "\xEF\xBB\xBF{\r\n  \"test_a_npu (__main__.TestTPRIVATEUSE1)\": [\"\", "
                       "[\"\"]]\r\n}");

    EXPECT_THAT(skipOf("TestTNPU::test_a_npu", "this test is disabled now"),
                AllOf(StartsWith("\"test_a_npu"), HasSubstr(": certain")));
}

TEST_F(Lists, TheSlowListIsRead)
{
    m_repository.write("slow_tests.json", R"j({"test_a_cpu (__main__.TestTCPU)": 99.5})j");

    EXPECT_THAT(skipOf("TestTCPU::test_a_cpu",
                       "test is slow; run with PYTORCH_TEST_WITH_SLOW to enable test"),
                HasSubstr("99.5: certain"));
}

TEST_F(Lists, AMarkerFileNamesOneTest)
{
    m_repository.write("test/dynamo_expected_failures/TestTCPU.test_a_cpu", "");

    EXPECT_THAT(skipOf("TestTCPU::test_a_cpu", "some exception"),
                StartsWith("test/dynamo_expected_failures/TestTCPU.test_a_cpu"));
    EXPECT_THAT(skipOf("TestTXPU::test_a_xpu", "some exception"), StartsWith("not resolved"));
}

TEST_F(Lists, XlasDictTakesNamesAndPatterns)
{
    m_repository.write("base.py", "DISABLED_TORCH_TESTS_ANY = {'TestTXLA': {'test_[a-c]'}}\n");

    EXPECT_EQ(skipOf("TestTXLA::test_a_xla", "skipped on XLA"), "'test_[a-c]': certain");
}

TEST_F(Lists, InductorsTableNamesAnOperatorsDtypesOnADevice)
{
    writeGeneric("i8 = torch.int8\ninductor_skips = {}\n"
                 "inductor_skips['xpu'] = {('max', 'binary'): {i8}}",
                 "@ops(op_db)");

    EXPECT_THAT(skipOf("TestTXPU::test_a_max_binary_xpu_int8", "Skipped!"),
                StartsWith("('max', 'binary'): {i8}"));
    EXPECT_THAT(skipOf("TestTXPU::test_a_max_binary_xpu_bool", "Skipped!"),
                StartsWith("not resolved"));
}

TEST_F(Lists, AnMpsTableJoinsNameAndVariant)
{
    writeGeneric("def mps_ops_modifier(ops):\n    XFAILLIST = {'maxbinary': None}\n    return ops",
                 "@ops(mps_ops_modifier(op_db))");

    EXPECT_THAT(xfailOf("TestTMPS::test_a_max_binary_mps_int8"), StartsWith("'maxbinary': None"));
}

TEST_F(Lists, AnOperatorsOwnEntriesAndADevicesOverridesApply)
{
    writeGeneric(R"(from torch.testing._internal.opinfo.core import DecorateInfo, OpInfo
db = [OpInfo("add", skips=(DecorateInfo(unittest.skip("own"), "TestT", dtypes=[torch.int8]),))]
XPUTestBase.op_overrides = {"add": [DecorateInfo(unittest.expectedFailure)]})",
                 "@ops(db)");

    EXPECT_THAT(skipOf("TestTXPU::test_a_add_xpu_int8", "own"), HasSubstr("int8]): certain"));
    EXPECT_THAT(xfailOf("TestTXPU::test_a_add_xpu_bool"),
                StartsWith("DecorateInfo(unittest.expectedFailure)"));
    EXPECT_THAT(xfailOf("TestTCPU::test_a_add_cpu_bool"), StartsWith("not resolved"));
}

TEST_F(Lists, TheOlderSkipOpsNamesItsClassAndTest)
{
    writeGeneric("fails = {xfail('add')}", "@ops(op_db)\n    @skipOps('TestT', 'test_a', fails)");
    EXPECT_THAT(xfailOf("TestTCPU::test_a_add_cpu_int8"), StartsWith("xfail('add')"));

    writeGeneric("fails = {xfail('add')}", "@ops(op_db)\n    @skipOps('Other', 'test_a', fails)");
    EXPECT_THAT(xfailOf("TestTCPU::test_a_add_cpu_int8"), StartsWith("not resolved"));
}

TEST_F(Lists, ACopiedTestHasTheFailuresOfItsSuffix)
{
    writeTests(R"(
class Template:
    def test_a(self): pass
failures = {"test_a": TestFailure(("cuda",), is_skip=True)}
class GpuTests(TestCase): pass
copy_tests(Template, GpuTests, "cuda", failures)
)");

    EXPECT_THAT(skipOf("GpuTests::test_a_cuda", "Skipped!"), StartsWith("\"test_a\": TestFailure"));
}

TEST_F(Lists, AGateThatAVendorsPatchAddsIsASiteInThePatch)
{
    const ScratchFolder upstream;
    upstream.write("test_a.py", "import unittest\nclass T(unittest.TestCase):\n"
                                "    def test_a(self): pass\n");
    std::filesystem::remove(m_repository / "test_a.py");
    m_repository.write("vendor/test_a.py.patch",
                       "--- a/test_a.py\n+++ b/test_a.py\n@@ -2,2 +2,3 @@\n"
                       " class T(unittest.TestCase):\n+    @unittest.skip('vendor')\n"
                       "     def test_a(self): pass\n");
    m_sourceFolders = {upstream.path()};

    EXPECT_EQ(skipOf("T::test_a", "vendor"), "@unittest.skip('vendor'): certain");
    EXPECT_THAT(crosshatch({"skips", "--repo", m_repository.path(), "--source", upstream.path(),
                            "--format", "jsonl"})
                    .out,
                AllOf(HasSubstr(R"("kind":"patch-adds")"), HasSubstr(R"("upstream":"test_a.py:)")));
}

TEST_F(Lists, SettingsDatabasesAndFilesOfNodeIdsAreInTheLedger)
{
    m_repository.write("base.py", R"(class NpuTestBase(DeviceTypeTestBase):
    device_type = 'npu'
    test_exclusions = {'TestT': ['test_a']}
    op_allowlist = ('add',)
    unsupported_dtypes = {torch.float64}
)");
    m_repository.write("databases.py", R"(import unittest
from torch.testing._internal.opinfo.core import DecorateInfo
module_db = [ModuleInfo(torch.nn.Linear, skips=(DecorateInfo(unittest.skip('a'), 'M', 'test_a'),))]
optim_db = [OptimizerInfo(Adam, skips=(DecorateInfo(unittest.expectedFailure, 'O', 'test_a'),))]
)");
    m_repository.write("deselect.txt", "test_a.py::T::test_a\n");
    m_repository.write("disabled_testcases.json",
                       R"({"test_a.py::T::test_a": {"reason": "hangs"}})");

    EXPECT_THAT(crosshatch({"skips", "--repo", m_repository.path(), "--format", "csv"}).out,
                AllOf(HasSubstr("base.py,3,test_exclusions,omit,npu,TestT.test_a"),
                      HasSubstr("base.py,4,op_allowlist,omit,npu"),
                      HasSubstr("base.py,5,unsupported-dtype,skip,npu,float64"),
                      HasSubstr("3,DecorateInfo,skip,all,nn.Linear in M.test_a"),
                      HasSubstr("4,DecorateInfo,xfail,all,Adam in O.test_a"),
                      HasSubstr("deselect.txt,1,deselect,omit"),
                      HasSubstr("disabled_testcases.json,1,disabled-node-id,omit")));
}

TEST_F(Lists, APatchMayAddAGateAsAStatement)
{
    m_repository.write("a.patch", R"(--- a/test_b.py
+++ b/test_b.py
@@ -1,1 +1,8 @@
 import unittest
+pytestmark = pytest.mark.skip("module")
+pytestmark = [pytest.mark.xfail(reason="listed")]
+__unittest_skip__ = True
+unittest.expectedFailure(TestB.test_b)
+if slow: raise unittest.SkipTest("guarded")
+test_c = unittest.skip("wrapped")(test_c)
+skipped_tests = count_skips()
)");

    const auto ledger = crosshatch({"skips", "--repo", m_repository.path(), "--format", "csv"}).out;

    EXPECT_THAT(ledger, AllOf(HasSubstr("a.patch,5,patch-adds,skip,all,test_b.py,module"),
                              HasSubstr("a.patch,6,patch-adds,xfail,all,test_b.py,listed"),
                              HasSubstr("a.patch,7,patch-adds,skip,all"),
                              HasSubstr("a.patch,8,patch-adds,xfail,all"),
                              HasSubstr("a.patch,9,patch-adds,skip,all,test_b.py,guarded"),
                              HasSubstr("a.patch,10,patch-adds,skip,all,test_b.py::test_c,wrapped"),
                              Not(HasSubstr("a.patch,11,"))));
}

TEST_F(Lists, DecoratorsThatAreCalledAreInTheLedgerUnderTheirTests)
{
    m_repository.write("test_a.py", R"(import unittest
class TestA(unittest.TestCase):
    def test_a(self): pass
    test_a = unittest.skip("wrapped")(unittest.expectedFailure(test_a))
    def test_b(self): pass
    test_data = unittest.skip("no test")([1, 2])
unittest.expectedFailure( TestA.test_b )
)");

    const auto ledger = crosshatch({"skips", "--repo", m_repository.path(), "--format", "csv"}).out;

    EXPECT_THAT(ledger, AllOf(HasSubstr("4,applied-decorator,skip,all,TestA.test_a,wrapped"),
                              HasSubstr("4,applied-decorator,xfail,all,TestA.test_a,"),
                              HasSubstr("7,applied-decorator,xfail,all,TestA.test_b,"),
                              Not(HasSubstr("no test"))));
}

TEST_F(Lists, AGateInAPatchHasTheGuardAndTheOwnerThatItsHunkShows)
{
    m_repository.write("a.patch", R"(--- a/test_b.py
+++ b/test_b.py
@@ -1,5 +1,17 @@ class TestB(TestCase):
     def test_a(self, device):
-        if device == "cuda":
+        if device == "npu":  # ours
+            self.skipTest("guarded")
+        elif (
+            self.device_type == "xpu"
+        ):
+            raise unittest.SkipTest("long")
         def helper(): pass
+        self.skipTest("bare")
     @skipOps({
+        xfail("add"),
     })
     def test_b(self): pass
+pytestmark=[pytest.mark.skip("tight")]
+pytestmark += [pytest.mark.skip("added")]
)");

    const auto ledger = crosshatch({"skips", "--repo", m_repository.path(), "--format", "csv"}).out;

    EXPECT_THAT(ledger, AllOf(HasSubstr("a.patch,7,patch-adds,skip,npu,test_b.py::test_a,guarded"),
                              HasSubstr("a.patch,11,patch-adds,skip,xpu,test_b.py::test_a,long"),
                              HasSubstr("a.patch,13,patch-adds,skip,all,test_b.py::test_a,bare"),
                              HasSubstr("a.patch,15,patch-adds,xfail,all,test_b.py::test_b,"),
                              HasSubstr("a.patch,18,patch-adds,skip,all,test_b.py,tight"),
                              HasSubstr("a.patch,19,patch-adds,skip,all,test_b.py,added")));
}

TEST_F(Lists, AGateInAPatchMayBeAnArgumentAnEntryOrACalledDecorator)
{
    m_repository.write("a.patch", R"(--- a/test_b.py
+++ b/test_b.py
@@ -1,5 +1,7 @@
 fails = {
+    skip("resize_"),
 }
+TestB.test_b = onlyCUDA(TestB.test_b)
 instantiate_device_type_tests(
-    TestB, globals(), only_for="cuda"
+    TestB, globals(), only_for="xpu"
 )
)");

    const auto ledger = crosshatch({"skips", "--repo", m_repository.path(), "--format", "csv"}).out;

    EXPECT_THAT(ledger,
                AllOf(HasSubstr("a.patch,5,patch-adds,skip,all,"),
                      HasSubstr("a.patch,7,patch-adds,skip,all but cuda,"),
                      HasSubstr("a.patch,9,patch-removes,omit,all but cuda,"),
                      HasSubstr("a.patch,10,patch-adds,omit,all but xpu,test_b.py::TestB")));
}

TEST_F(Lists, APatchIsKnownByItsExtensionInAnyCase)
{
    m_repository.write("A.DIFF", "--- a/test_b.py\n+++ b/test_b.py\n@@ -1 +1,2 @@\n"
                                 "+@unittest.skip('loud')\n def test_a(): pass\n");

    EXPECT_THAT(crosshatch({"skips", "--repo", m_repository.path(), "--format", "csv"}).out,
                HasSubstr("A.DIFF,4,patch-adds,skip,all,test_b.py::test_a,loud"));
}

TEST_F(Lists, MarksThatAreAddedToPytestmarkAreInTheLedger)
{
    m_repository.write("test_b.py", R"(import pytest
pytestmark = []
pytestmark += [pytest.mark.skip("added")]
pytestmark.append(pytest.mark.skip("appended"))
pytestmark.extend([pytest.mark.skip("extended")])
)");

    const auto ledger = crosshatch({"skips", "--repo", m_repository.path(), "--format", "csv"}).out;

    EXPECT_THAT(ledger, AllOf(HasSubstr("test_b.py,3,pytest-mark,skip,all,,added"),
                              HasSubstr("test_b.py,4,pytest-mark,skip,all,,appended"),
                              HasSubstr("test_b.py,5,pytest-mark,skip,all,,extended")));
}

TEST_F(Lists, AGateThatAPatchRemovesIsFoundWithAnyLineEnds)
{
    for (const char* end : {"\n", "\r\n", "\r"}) {
        const std::array lines{"--- a/test_b.py",
                               "+++ b/test_b.py",
                               "@@ -2,3 +2,2 @@",
                               " class T(unittest.TestCase):",
                               "-    @unittest.skip('upstream')",
                               "     def test_a(self): pass",
                               ""};
        m_repository.write("a.patch", joined(lines, end));

        EXPECT_THAT(
            crosshatch({"skips", "--repo", m_repository.path(), "--no-history", "--format", "csv"})
                .out,
            HasSubstr("a.patch,5,patch-removes,skip,all,test_b.py::test_a,upstream"));
    }
}

TEST_F(Lists, AnAbsentCellIsExplained)
{
    m_column = "xpu";
    writeGeneric("", "", ", only_for=('cpu',)");
    EXPECT_EQ(absenceOf("TestTCPU::test_a_cpu"), "('cpu',): likely");

    writeGeneric("", "@dtypes(torch.int8)\n    @dtypesIfXPU(torch.bool)");
    EXPECT_EQ(absenceOf("TestTCPU::test_a_cpu_int8"), "@dtypesIfXPU(torch.bool): likely");

    writeGeneric("");
    EXPECT_THAT(absenceOf("TestTCPU::test_a_cpu"), StartsWith("not resolved: nothing on test_a"));

    m_repository.write("skip_list_common.py", "skip_dict = {'test_a.py': ('A_xpu',)}\n");
    EXPECT_EQ(absenceOf("TestTCPU::test_a_cpu"), "'A_xpu': likely");
}

TEST_F(Lists, APassThatHidesAFailureIsExplained)
{
    writeGeneric("", "@expectedFailureXPU");

    EXPECT_THAT(causesOf("TestTXPU::test_a_xpu", Outcome::Pass),
                ElementsAre("@expectedFailureXPU: certain"));
    EXPECT_THAT(causesOf("TestTCPU::test_a_cpu", Outcome::Pass), ElementsAre("not resolved: "));
}

} // namespace
} // namespace crosshatch
