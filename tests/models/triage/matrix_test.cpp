#include "app/usecases/results/stored_runs.h"
#include "tests/support/store_test.h"

namespace crosshatch {
namespace {

using Comparison = StoreTest;

TEST_F(Comparison, HasOneRowHoweverEachDeviceSpellsATest)
{
    const auto matrix = matrixOf(
        {{"cuda", {{"test_ops.py::TestCommonCUDA::test_out_cuda_int8"}}},
         {"npu", {{"test_ops.py::TestCommonPRIVATEUSE1::test_out_npu_int8", Outcome::Skip}}},
         {"xpu", {{"test_ops.py::TestCommonXPU::test_out_xpu_int8", Outcome::Fail}}}});

    EXPECT_EQ(matrix->rowCount(), 1U);
    EXPECT_THAT(
        outcomesIn(*matrix),
        ElementsAre("test_out_int8 cuda pass", "test_out_int8 npu skip", "test_out_int8 xpu fail"));
    EXPECT_EQ(matrix->reported({0, 2}).nodeId(), "test_ops.py::TestCommonXPU::test_out_xpu_int8");
}

TEST_F(Comparison, KeepsEqualNamesOfTwoFilesApart)
{
    EXPECT_EQ(matrixOf({{"cpu", {{"test_a.py::T::test_x"}, {"test_b.py::T::test_x"}}}})->rowCount(),
              2U);
}

TEST_F(Comparison, KeepsTheDeviceInTheNamesOfAPlainClass)
{
    const auto matrix =
        matrixOf({{"cuda", {{"test_a.py::T::test_copy_cpu"}, {"test_a.py::T::test_copy_cuda"}}}});

    EXPECT_THAT(outcomesIn(*matrix),
                ElementsAre("test_copy_cpu cuda pass", "test_copy_cuda cuda pass"));
}

TEST_F(Comparison, NeverPutsTwoTestsOfOneJobIntoOneCell)
{
    const auto matrix = matrixOf(
        {{"cuda",
          {{"test_a.py::TCPU::test_x_cpu", Outcome::Fail}, {"test_a.py::TCUDA::test_x_cuda"}}}});

    EXPECT_THAT(outcomesIn(*matrix),
                UnorderedElementsAre("test_x cuda pass", "test_x_cpu cuda fail"));
}

TEST_F(Comparison, PairsTheTestsOfARenamedFileWithTheirOldSelves)
{
    const auto matrix = comparisonOf(
        {{"cpu", {{"test_old.py::T::test_a", Outcome::Fail}, {"test_old.py::T::test_b"}}}},
        {{"cpu",
          {{"test_new.py::T::test_a", Outcome::Fail}, {"test_new.py::T::test_b", Outcome::Fail}}}});

    EXPECT_THAT(changesIn(*matrix),
                ElementsAre("test_a cpu still-failing", "test_b cpu regression"));
    EXPECT_EQ(matrix->movedFrom({0, 0}).value().nodeId(), "test_old.py::T::test_a");
}

TEST_F(Comparison, DoesNotGuessBetweenTwoEquallyGoodOldSelves)
{
    const auto matrix =
        comparisonOf({{"cpu", {{"test_a.py::A::test_x"}, {"test_b.py::B::test_x"}}}},
                     {{"cpu", {{"test_c.py::C::test_x", Outcome::Fail}}}});

    EXPECT_THAT(changesIn(*matrix), ElementsAre("test_x cpu vanished", "test_x cpu vanished",
                                                "test_x cpu new-failure"));
}

TEST_F(Comparison, PairsALoneTestAcrossFilesAndClassesUnlessItsNameIsCommon)
{
    const ReportedCase stays{"test_z.py::Z::test_basic"};
    const auto matrix = comparisonOf(
        {{"cpu",
          {stays, {"test_a.py::A::test_rare", Outcome::Skip}, {"test_b.py::B::test_basic"}}}},
        {{"cpu", {stays, {"test_c.py::GpuCPU::test_rare_cpu"}, {"test_d.py::D::test_basic"}}}});

    EXPECT_THAT(changesIn(*matrix), ElementsAre("test_basic cpu vanished", "test_rare cpu unmuted",
                                                "test_basic cpu added"));
}

TEST_F(Comparison, CallsALostShardNotReportedThoughOneOfItsTestsWentToAnother)
{
    const ReportedCases second{
        {"test_b.py::T::test_b"}, {"test_b.py::T::test_c"}, {"test_b.py::T::test_d"}};
    const ReportedCase first{"test_a.py::T::test_a"};
    const auto matrix = comparisonOf({{"cpu/shard-1", {first}}, {"cpu/shard-2", second}},
                                     {{"cpu/shard-1", {first, second[0]}}});

    EXPECT_THAT(changesIn(*matrix),
                ElementsAre("test_c cpu not-reported", "test_d cpu not-reported"));
}

TEST_F(Comparison, TellsAVanishedTestFromAMissingColumn)
{
    const ReportedCases both{{"test_a.py::T::test_gone"}, {"test_a.py::T::test_kept"}};
    const auto matrix = comparisonOf({{"cpu", both}, {"cuda", both}}, {{"cpu", {both[1]}}});

    EXPECT_THAT(changesIn(*matrix),
                ElementsAre("test_gone cpu vanished", "test_gone cuda not-reported",
                            "test_kept cuda not-reported"));
}

TEST_F(Comparison, CallsTheTestsOfAMissingShardNotReported)
{
    const ReportedCases first{{"test_a.py::T::test_a"}};
    const auto matrix =
        comparisonOf({{"cpu/shard-1", first}, {"cpu/shard-2", {{"test_b.py::T::test_b"}}}},
                     {{"cpu/shard-1", first}});

    EXPECT_THAT(changesIn(*matrix), ElementsAre("test_b cpu not-reported"));
}

TEST_F(Comparison, CallsTheTestsOfACutOffReportNotReported)
{
    const ReportedCases cases{{"test_a.py::T::test_a"}, {"test_a.py::T::test_b"}};
    importBundle("base", {{"cpu", cases}});
    const auto whole = pytestReport(cases);
    m_folder.write("head/cpu/junit.xml", whole.substr(0, whole.rfind("</testcase>")));
    importRuns(m_store, {{{m_folder / "head"}}});

    EXPECT_THAT(changesIn(*loadMatrix(m_store, "base", "head")),
                ElementsAre("test_b cpu not-reported"));
}

} // namespace
} // namespace crosshatch
