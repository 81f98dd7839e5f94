#include "app/usecases/results/find_clusters.h"
#include "app/usecases/results/stored_runs.h"
#include "models/triage/gap/backend_gap.h"
#include "models/triage/reproduce.h"
#include "tests/support/store_test.h"

namespace crosshatch {
namespace {

using Triage = StoreTest;

TEST_F(Triage, ClustersFailuresAcrossOperatorsAndDevices)
{
    const auto missing = [](const std::string& name, const std::string& op) {
        return ReportedCase{"test_a.py::T::" + name, Outcome::Fail, "No kernel for aten::" + op};
    };
    const auto matrix = comparisonOf(
        {{"xpu", {missing("test_a", "add")}}},
        {{"mps", {missing("test_a", "mul"), {"test_a.py::T::test_b", Outcome::Error, "boom"}}},
         {"xpu", {missing("test_a", "add"), missing("test_b", "add"), {"test_a.py::T::test_c"}}}});

    const auto clusters = findClusters(m_store, *matrix);

    ASSERT_EQ(clusters.size(), 2U);
    EXPECT_EQ(clusters[0].signature, "No kernel for <op>");
    EXPECT_THAT(clusters[0].counts, ElementsAre(1, 2));
    EXPECT_EQ(clusters[0].newlyBroken, 1U) << "mps has no baseline";
    EXPECT_EQ(matrix->message(clusters[0].representative), "No kernel for aten::add");
    EXPECT_THAT(clusters[1].cells, ElementsAre(cellNamed(*matrix, "test_b", "mps")));
}

TEST_F(Triage, KeepsEqualAssertionsOfDifferentPlacesApart)
{
    const auto failure = [](const std::string& name, const std::string& function) {
        return "<testcase classname='test_a.T' name='" + name + "'><failure message='not true'>"
               + "  File \"test_a.py\", line 1, in " + function
               + "\nAssertionError</failure></testcase>";
    };
    const auto report = m_folder.write(
        "cpu/a.xml", "<testsuite>" + failure("test_a", "check") + failure("test_b", "check")
                         + failure("test_c", "test_c") + "</testsuite>");
    ASSERT_EQ(crosshatch({"import", report, "--run", "r"}).status, 0);

    const auto clusters = findClusters(m_store, *loadMatrix(m_store, "", "r"));

    ASSERT_EQ(clusters.size(), 2U);
    EXPECT_EQ(clusters[0].frame, "test_a.py: check");
    EXPECT_EQ(clusters[0].cells.size(), 2U);
}

TEST_F(Triage, CountsAsGapOnlyWhatTheReferencePasses)
{
    const auto test = [](const std::string& name, Outcome outcome = Outcome::Pass) {
        return ReportedCase{"test_a.py::T::test_" + name, outcome, "why"};
    };
    const auto matrix =
        matrixOf({{"cuda",
                   {test("a"),
                    test("b_int8"),
                    test("c_int8", Outcome::Flaky),
                    test("d"),
                    test("e"),
                    test("f", Outcome::Skip),
                    test("g", Outcome::Fail),
                    {"test_b.py::T::test_h"}}},
                  {"xpu",
                   {test("a"), test("b_int8", Outcome::Fail), test("c_int8", Outcome::Skip),
                    test("d", Outcome::XFail), test("e", Outcome::XPass), test("f", Outcome::Fail),
                    test("i", Outcome::Fail)}}});

    const auto gap = measureGap(*matrix, NameFacets(*matrix), referenceColumn(*matrix));

    ASSERT_EQ(gap.columns.size(), 1U);
    const ColumnGap& xpu = gap.columns[0];
    const auto parts = [&](GapAxis axis) {
        std::vector<std::string> texts;
        for (const GapPart& part : xpu.by(axis))
            texts.push_back(part.label + " " + std::to_string(part.cells.size()) + "/"
                            + std::to_string(part.expected));
        return texts;
    };
    EXPECT_EQ(xpu.whole.expected, 5U);
    EXPECT_THAT(xpu.whole.counts.values, ElementsAre(1, 1, 1, 0));
    EXPECT_EQ(xpu.testsNotRun(), 1U);
    EXPECT_THAT(parts(GapAxis::File), ElementsAre("test_a.py 3/5"));
    EXPECT_THAT(parts(GapAxis::Dtype), ElementsAre("int8 2/2", " 1/3"));
    EXPECT_THAT(parts(GapAxis::Cause),
                ElementsAre("failing: why 1/1", "skipped: why 1/1", "xfail: why 1/1"));
    EXPECT_THAT(errorOf([&] { referenceColumn(*matrix, "mps"); }), HasSubstr("cuda, xpu"));
}

TEST_F(Triage, ReproducesWithWordsThatAShellReadsBack)
{
    const std::string name = "test_x[it's $(true) `a` \"b\" *]";
    const auto matrix = matrixOf({{"xpu", {{"test_a.py::T::" + name}}}});
    const std::array cells{CellAddress{0, 0}};

    const auto echoed =
        runProgram({"sh", "-c",
                    "python() { printf '%s\\n' \"$PYTORCH_TESTING_DEVICE_ONLY_FOR\" \"$@\"; }\n"
                        + reproduceCommands(*matrix, cells)});

    EXPECT_EQ(echoed.out, "xpu\n-m\npytest\ntest_a.py::T::" + name + "\n");
}

TEST_F(Triage, ReproducesOnEachDeviceFromTheTopOfTheCheckout)
{
    const auto matrix = matrixOf(
        {{"cpu",
          {{"nn/test_a.py::TCPU::test_x_cpu", Outcome::Fail, " python test/nn/test_a.py T"}}},
         {"rocm", {{"nn/test_a.py::TCUDA::test_x_cuda"}}}});
    const std::array cells{CellAddress{0, 0}, CellAddress{0, 1}};

    EXPECT_EQ(reproduceCommands(*matrix, cells),
              "PYTORCH_TESTING_DEVICE_ONLY_FOR=cpu python -m pytest "
              "test/nn/test_a.py::TCPU::test_x_cpu\n"
              "PYTORCH_TESTING_DEVICE_ONLY_FOR=cuda PYTORCH_TEST_WITH_ROCM=1 python -m pytest "
              "test/nn/test_a.py::TCUDA::test_x_cuda\n");
}

TEST_F(Triage, ReproducesUnderTheCompilerThatWrappedTheTest)
{
    const ReportedCases failing{{"test_a.py::T::test_x", Outcome::Fail}};
    const auto matrix = matrixOf({{"cpu/aot_eager", failing},
                                  {"cpu/dynamo_wrapped", failing},
                                  {"cpu/inductor_wrapped", failing}});
    const std::array cells{CellAddress{0, 0}, CellAddress{0, 1}, CellAddress{0, 2}};

    EXPECT_THAT(reproduceCommands(*matrix, cells),
                AllOf(HasSubstr("PYTORCH_TEST_WITH_AOT_EAGER=1 python"),
                      HasSubstr("PYTORCH_TEST_WITH_DYNAMO=1 python"),
                      HasSubstr("PYTORCH_TEST_WITH_INDUCTOR=1 python")));
}

} // namespace
} // namespace crosshatch
