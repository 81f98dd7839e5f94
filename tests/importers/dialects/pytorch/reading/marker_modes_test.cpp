#include "tests/importers/dialects/pytorch/reading/cause_test.h"

#include "importers/dialects/pytorch/ci/listed_tests.h"
#include "importers/dialects/pytorch/ci/test_modes.h"
#include "importers/dialects/pytorch/reading/marker_names.h"

namespace crosshatch {
namespace {

using MarkerModes = CauseTest;
using testing::StartsWith;

std::string failureRunWith(const std::string& switches)
{
    return "boom\n\nTo execute this test, run the following from the base repo dir:\n    "
           + switches + "python test/test_a.py T.test_a";
}

TEST_F(MarkerModes, AMarkerOfCPythonsTestsNamesItsVersionAndFile)
{
    EXPECT_EQ(markerOwnerOf("test/dynamo/cpython/3_13/test_set.py", "T"), "CPython313-test_set-T");
    EXPECT_EQ(markerOwnerOf("cpython\\v3_13\\test_set.py", "T"), "CPython313-test_set-T");
    EXPECT_EQ(markerOwnerOf("test/dynamo/test_set.py", "T"), "T");
}

TEST_F(MarkerModes, AKeyLeavesOutOnlyTheDevicesThatPyTorchTakesOff)
{
    for (const auto& [name, shorter] :
         std::map<std::string, std::string>{{"test_a_cpu_int8", "test_a"},
                                            {"test_a_cuda_int8", "test_a"},
                                            {"test_a_npu_int8", "test_a"},
                                            {"test_a_xpu_int8", "test_a_xpu"},
                                            {"test_a_mps_int8", "test_a_mps"},
                                            {"test_a_cpu", ""}})
        EXPECT_EQ(shortTestName(name), shorter) << name;
}

TEST_F(MarkerModes, OnlyTheNameOfAWrappedJobTellsItsMode)
{
    for (const auto& [column, mode] :
         std::map<std::string, std::string>{{"cpu/dynamo_wrapped", "dynamo"},
                                            {"cpu/asan+dynamo", "dynamo"},
                                            {"cpu/dynamo_core", ""},
                                            {"cuda/inductor", ""},
                                            {"cuda/inductor_wrapped", "inductor"},
                                            {"cpu", ""}})
        EXPECT_EQ(modeOfColumn(column), mode) << column;
    EXPECT_EQ(
        modeOfSwitches({{"PYTORCH_TEST_WITH_DYNAMO", "1"}, {"PYTORCH_TEST_WITH_INDUCTOR", "1"}}),
        "inductor");
    EXPECT_EQ(modeOfSwitches({{"PYTORCH_TEST_WITH_DYNAMO", "0"}}), "eager");
}

TEST_F(MarkerModes, InAJobCalledInductorAMarkerActsOnlyWhereTheResultShowsTheMode)
{
    writeTests("\nclass T(TestCase):\n    def test_a(self): pass\n");
    const std::string marker = "test/inductor_expected_failures/T.test_a";
    m_repository.write(marker, "");
    m_column = "cuda-inductor";

    EXPECT_EQ(skipOf("T::test_a", "boom"), marker + ": possible");
    EXPECT_EQ(skipOf("T::test_a", failureRunWith("PYTORCH_TEST_WITH_INDUCTOR=1 ")),
              marker + ": likely");
    EXPECT_THAT(skipOf("T::test_a", failureRunWith("")), StartsWith("not resolved"));
}

TEST_F(MarkerModes, UnderDynamoItsFlagItsListedMarkersAndExpectedFailureMetaSkip)
{
    m_repository.write("failures.py", "extra_dynamo_skips = {'TCPU.test_c_cpu'}\n");
    writeTests(R"(
from torch.testing._internal.common_utils import TEST_WITH_TORCHDYNAMO, TEST_WITH_TORCHINDUCTOR
class T(TestCase):
    @unittest.skipIf(TEST_WITH_TORCHINDUCTOR, "compiled")
    @unittest.skipIf(TEST_WITH_TORCHDYNAMO, "compiled")
    def test_a(self, device): pass
    @expectedFailureMeta
    def test_b(self, device): pass
    def test_c(self, device): pass
)");
    m_column = "cpu-dynamo";

    EXPECT_EQ(skipOf("TCPU::test_a_cpu", "compiled"),
              R"(@unittest.skipIf(TEST_WITH_TORCHDYNAMO, "compiled"): certain)");
    EXPECT_EQ(skipOf("TCPU::test_b_cpu", "test doesn't currently work with dynamo"),
              "@expectedFailureMeta: certain");
    EXPECT_EQ(skipOf("TCPU::test_c_cpu", "boom"), "'TCPU.test_c_cpu': likely");
}

} // namespace
} // namespace crosshatch
