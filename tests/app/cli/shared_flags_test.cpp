#include "models/triage/cell_keys.h"
#include "tests/support/store_test.h"

#include <array>
#include <utility>

namespace crosshatch {
namespace {

using SharedFlags = StoreTest;

TEST_F(SharedFlags, ADeviceMeansInRunsWhatItMeansForEachRun)
{
    const auto report = writeBundle("one", {{"any", {{"test_a.py::T::test_a"}}}}) / "any";
    for (const auto& [run, column] : {std::pair("plain", "cpu"),
                                      {"plain", "cpu/asan"},
                                      {"variants", "cpu/asan"},
                                      {"other", "xpu"}})
        ASSERT_EQ(crosshatch({"import", report, "--run", run, "--device", column}).status, 0);

    EXPECT_THAT(crosshatch({"runs", "--device", "CPU", "--format", "csv"}).out,
                AllOf(HasSubstr("plain,cpu,"), HasSubstr("variants,cpu/asan"),
                      Not(HasSubstr("plain,cpu/asan")), Not(HasSubstr("other"))));
    EXPECT_THAT(crosshatch({"runs", "--device", "mps"}).err, HasSubstr("no column \"mps\""));
}

TEST_F(SharedFlags, TheMatrixAndTheGapTakeABase)
{
    const ReportedCases green{
        {"test_a.py::T::test_a"}, {"test_a.py::T::test_b"}, {"test_a.py::T::test_c"}};
    comparisonOf({{"cpu", green}, {"xpu", green}},
                 {{"cpu", green}, {"xpu", {{green[0].nodeId, Outcome::Fail}, green[1]}}});

    EXPECT_THAT(
        crosshatch({"matrix", "head", "--base", "base", "--filter", "change:regression"}).out,
        AllOf(HasSubstr("pass>fail"), Not(HasSubstr("test_b"))));
    EXPECT_THAT(crosshatch({"matrix", "head", "--base", "base", "--format", "jsonl"}).out,
                HasSubstr(R"("outcome":null,"message":"","before":"pass","change":"vanished")"));
    EXPECT_THAT(crosshatch({"gap", "head", "--base", "base", "--filter", "change:vanished",
                            "--format", "csv"})
                    .out,
                HasSubstr("xpu,cpu,device,,1,1,0,0,0,1,"));
}

TEST_F(SharedFlags, NotesShowTheirDates)
{
    const auto matrix = matrixOf({{"cpu", {{"test_a.py::T::test_a"}}}});
    const std::array notes{Note{keyOf(*matrix, {0, 0}), {"known"}, 1'709'640'000}};
    storeNotes(m_store, notes);

    EXPECT_THAT(crosshatch({"notes", "head", "--format", "jsonl"}).out,
                HasSubstr(R"("date":"2024-03-05")"));
}

} // namespace
} // namespace crosshatch
