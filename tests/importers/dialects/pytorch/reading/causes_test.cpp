#include "tests/importers/dialects/pytorch/reading/cause_test.h"

namespace crosshatch {
namespace {

using Causes = CauseTest;

TEST_F(Causes, EachDeviceGetsItsOwnDecorator)
{
    writeTests(R"(
class T(TestCase):
    @skipCUDAIf(True, "slow")
    @skipXPUIf(True, "slow")
    def test_a(self, device): pass
instantiate_device_type_tests(T, globals())
)");

    EXPECT_THAT(causesOf("TCUDA::test_a_cuda", Outcome::Skip, "slow"),
                ElementsAre(R"(@skipCUDAIf(True, "slow"): certain)"));
    EXPECT_THAT(causesOf("TXPU::test_a_xpu", Outcome::Skip, "slow"),
                ElementsAre(R"(@skipXPUIf(True, "slow"): certain)"));
}

TEST_F(Causes, AClassDecoratorComesFirstAndTheOneItHidesFollows)
{
    writeTests(R"(
@unittest.skip("all broken")
class T(unittest.TestCase):
    @unittest.skip("this one too")
    def test_a(self): pass
)");

    EXPECT_THAT(causesOf("T::test_a", Outcome::Skip, "all broken"),
                ElementsAre(R"(@unittest.skip("all broken"): certain)",
                            R"(@unittest.skip("this one too"): likely)"));
}

TEST_F(Causes, AReasonThatALogCutOrLeftOutIsNeverCertain)
{
    writeTests(R"(
class T(TestCase):
    @unittest.skipIf(os.environ.get("A"), "needs more memory")
    @skipXPUIf(True, "hangs in the driver")
    def test_a(self, device): pass
instantiate_device_type_tests(T, globals())
)");
    const std::string memory = R"(@unittest.skipIf(os.environ.get("A"), "needs more memory"))";
    const std::string driver = R"(@skipXPUIf(True, "hangs in the driver"))";

    EXPECT_EQ(skipOf("TXPU::test_a_xpu", "needs mo..."), memory + ": likely");
    EXPECT_EQ(skipOf("TXPU::test_a_xpu", "hangs..."), driver + ": likely");
    EXPECT_EQ(skipOf("TXPU::test_a_xpu", ""), driver + ": likely");
    EXPECT_EQ(skipOf("TCPU::test_a_cpu", ""), memory + ": possible");
    EXPECT_THAT(skipOf("TXPU::test_a_xpu", "something else..."), HasSubstr("nothing on test_a"));
}

TEST_F(Causes, AReasonThatReallyEndsInDotsOrIsEmptyKeepsItsOwnSite)
{
    writeTests(R"(
class T(unittest.TestCase):
    @unittest.skipIf(os.environ.get("A"), "later, when it is fixed")
    @unittest.skipIf(os.environ.get("B"), "later...")
    @unittest.skipIf(os.environ.get("C"), "")
    def test_a(self): pass
)");

    EXPECT_THAT(skipOf("T::test_a", "later..."), HasSubstr(R"("later..."): certain)"));
    EXPECT_THAT(skipOf("T::test_a", ""), HasSubstr(R"(get("C"))"));
}

TEST_F(Causes, TheReportedReasonDecidesBetweenUnknownConditions)
{
    writeTests(R"(
class T(unittest.TestCase):
    @unittest.skipIf(a(), "no driver")
    @unittest.skipIf(b(), f"needs {n()} cards")
    def test_a(self): pass
)");

    EXPECT_THAT(causesOf("T::test_a", Outcome::Skip, "needs 2 cards").front(),
                AllOf(HasSubstr("b()"), HasSubstr(": certain")));
}

TEST_F(Causes, TwoThatFitEquallyWellAreNotCertain)
{
    writeTests(R"(
class T(unittest.TestCase):
    @unittest.skipIf(a(), "broken")
    @unittest.skipIf(b(), "broken")
    def test_a(self): pass
)");

    EXPECT_THAT(causesOf("T::test_a", Outcome::Skip, "broken"),
                ElementsAre(HasSubstr(": possible"), HasSubstr(": possible")));
}

TEST_F(Causes, ASkipWithAnotherReasonIsNotResolved)
{
    writeTests(R"(
class T(unittest.TestCase):
    # @unittest.skip("disabled by a bot")
    @unittest.skipIf(a(), "no driver")
    def test_a(self): pass
)");

    EXPECT_THAT(causesOf("T::test_a", Outcome::Skip, "disabled by a bot"),
                ElementsAre(HasSubstr("not resolved")));
    EXPECT_THAT(causesOf("Gone::test_a", Outcome::Skip),
                ElementsAre(AllOf(HasSubstr("not resolved"), HasSubstr("Gone"))));
}

TEST_F(Causes, AnAliasFromAnotherFileIsNamedWhereItIsApplied)
{
    m_repository.write(
        "marks.py",
        "from unittest import skipUnless as unless\nneeds_gpu = unless(gpu(), 'no gpu')\n");
    writeTests(R"(
from marks import needs_gpu as gpu_only
class Mixin:
    @gpu_only
    def test_a(self): pass
class T(Mixin, unittest.TestCase): pass
)");

    EXPECT_THAT(causesOf("T::test_a", Outcome::Skip, "no gpu"), ElementsAre("@gpu_only: certain"));
}

TEST_F(Causes, AnOpEntryIsMatchedByOperatorVariantDeviceAndDtype)
{
    writeTests(R"(
failures = {
    xfail("div", device_type="xpu"),
    xfail("div", "floor", device_type="cuda"),
    xfail("div", "floor", device_type="xpu", dtypes=(torch.half,)),
}
class T(TestCase):
    @skipOps(failures | {skip("linalg.det")})
    @ops(op_db)
    def test_a(self, device, dtype, op): pass
instantiate_device_type_tests(T, globals())
)");

    EXPECT_THAT(causesOf("TXPU::test_a_div_floor_xpu_float16", Outcome::XFail),
                ElementsAre(HasSubstr("torch.half")));
    EXPECT_THAT(causesOf("TXPU::test_a_div_floor_xpu_float32", Outcome::XFail),
                ElementsAre(HasSubstr("not resolved")));
    EXPECT_THAT(causesOf("TXPU::test_a_linalg_det_xpu_float32", Outcome::Skip, "Skipped!"),
                ElementsAre(R"(skip("linalg.det"): certain)"));
}

TEST_F(Causes, AnOperatorKeepsItsOwnSkipsThoughItsListMayBeEmptiedLater)
{
    m_folder.write("upstream/database.py", R"(
import unittest
op_db = [OpInfo("add", skips=(DecorateInfo(unittest.skip("own"), "T", "test_a"),))]
if switched_off():
    op_db = []
)");
    m_sourceFolders = {m_folder / "upstream"};
    writeTests(R"(
from database import op_db
class T(TestCase):
    @ops(op_db)
    def test_a(self, device, dtype, op): pass
instantiate_device_type_tests(T, globals())
)");

    EXPECT_THAT(causesOf("TCPU::test_a_add_cpu_float32", Outcome::Skip, "own"),
                ElementsAre(HasSubstr("DecorateInfo")));
}

TEST_F(Causes, AFileSavedOnWindowsGivesTheSameCause)
{
    m_repository.write("test_a.py", "\xEF\xBB\xBFimport unittest\r\nclass T(unittest.TestCase):\r\n"
                                    "\t@unittest.expectedFailure\r\n\tdef test_a(self): pass");

    EXPECT_THAT(causesOf("T::test_a", Outcome::XPass),
                ElementsAre("@unittest.expectedFailure: certain"));
    EXPECT_THAT(m_warnings, IsEmpty());
}

TEST_F(Causes, AFileThatDoesNotParseIsSaidToBeReadInPart)
{
    writeTests(R"(
class T(unittest.TestCase):
    @unittest.skip("why")
    def test_a(self): pass
x = = 1
)");

    EXPECT_THAT(causesOf("T::test_a", Outcome::Skip, "why"),
                ElementsAre(HasSubstr("@unittest.skip")));
    ASSERT_EQ(m_warnings.size(), 1U);
    EXPECT_THAT(m_warnings[0].text(), AllOf(HasSubstr("test_a.py"), HasSubstr("in part")));
}

TEST_F(Causes, DefinitionsThatReferToEachOtherEnd)
{
    writeTests(R"(
def skip_a(fn): return skip_b(fn)
def skip_b(fn): return skip_a(fn)
class T(T):
    @skip_a
    def test_a(self): pass
)");

    EXPECT_THAT(causesOf("T::test_a", Outcome::Skip, "why"),
                ElementsAre(HasSubstr("not resolved")));
}

} // namespace
} // namespace crosshatch
