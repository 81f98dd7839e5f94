#include "models/domain/text.h"
#include "models/suite/gate_devices.h"
#include "models/triage/gap/backend_gap.h"
#include "models/triage/gap/op_grid.h"
#include "tests/support/store_test.h"

#include <string>
#include <utility>
#include <vector>

namespace crosshatch {
namespace {

class Gaps : public StoreTest {
protected:
    /// "name count dtypes" for the first column.
    static std::vector<std::string> kernelsIn(const Matrix& matrix)
    {
        std::vector<std::string> texts;
        for (const auto& [name, cells, dtypes] : rankMissingKernels(matrix, NameFacets(matrix), 0))
            texts.push_back(name + " " + std::to_string(cells.size()) + " " + joined(dtypes, ","));
        return texts;
    }
};

TEST_F(Gaps, KnowAMissingKernelByEachWordingOfIt)
{
    const std::vector<std::pair<std::string, std::string>> table{
        {"NotImplementedError: Could not run 'aten::empty.memory_format' with arguments from the "
         "'SparseCsrXPU' backend.",
         "aten::empty.memory_format 1 int8,sparsecsr"},
        {"Could not run 'vision::nms' with arguments from the 'XPU' backend.",
         "vision::nms 1 int8"},
        {"The operator 'aten::_fft_r2c' is not currently implemented for the MPS device.",
         "aten::_fft_r2c 1 int8"},
        {"aten::equal: attempted to run this operator with Meta tensors, but",
         "aten::equal 1 int8"},
        {R"(RuntimeError: "lu_xpu" not implemented for 'ComplexHalf')", "lu_xpu 1 complex32"},
        {R"("round_xpu" not implemented for 'Byte')", "round_xpu 1 uint8"},
        {R"(AssertionError: "bad mask" does not match ""add" not implemented for 'BFloat16'")",
         "add 1 bfloat16"},
        {R"(AssertionError: ""add" not implemented for 'Half'" does not match "bad mask")", ""},
        {"RuntimeError: aten::add() expected at most 2 arguments", ""},
        {"NotImplementedError: Cannot copy out of meta tensor; no data!", ""},
    };
    for (int run = 0; const auto& [message, kernel] : table) {
        m_store = m_folder / ("store" + std::to_string(run++));
        const auto matrix =
            matrixOf({{"xpu", {{"test_a.py::TXPU::test_a_xpu_int8", Outcome::Fail, message}}}});
        EXPECT_EQ(joined(kernelsIn(*matrix), "|"), kernel) << message;
    }
}

TEST_F(Gaps, RankKernelsByTheTestsTheyBlockEvenWithNoReference)
{
    const auto blocked = [](const std::string& name, const std::string& kernel, Outcome outcome) {
        return ReportedCase{"test_a.py::TXPU::test_" + name, outcome,
                            "The operator 'aten::" + kernel + "' is not currently implemented"};
    };
    const auto matrix = matrixOf(
        {{"xpu",
          {blocked("a_xpu", "abs", Outcome::Fail), blocked("b_xpu_int8", "sort", Outcome::Error),
           blocked("b_xpu_float32", "sort", Outcome::XFail),
           blocked("c_xpu", "abs", Outcome::Flaky)}}});

    EXPECT_THAT(kernelsIn(*matrix), ElementsAre("aten::sort 2 float32,int8", "aten::abs 1 "));
    EXPECT_THAT(crosshatch({"gap", "head", "--by", "kernel", "--format", "csv"}).out,
                HasSubstr("\nxpu,xpu,kernel,aten::sort,0,0,0,0,0,0,,0,2,\"float32, int8\",\n"));
    for (const char* format : {"table", "markdown", "html", "jsonl"})
        EXPECT_THAT(crosshatch({"gap", "head", "--format", format}).out, HasSubstr("float32, int8"))
            << format;
}

TEST_F(Gaps, StateTheFilesThatADeviceDidNotRunApart)
{
    matrixOf({{"cuda",
               {{"test_a.py::T::test_a"},
                {"test_a.py::T::test_b"},
                {"test_b.py::T::test_c"},
                {"test_b.py::T::test_d"}}},
              {"xpu", {{"test_a.py::T::test_a"}}}});

    EXPECT_THAT(crosshatch({"gap", "head"}).out,
                AllOf(HasSubstr("xpu: 1 test short"),
                      HasSubstr("Not counted: 2 tests in 1 file of which xpu has no results.")));
    EXPECT_THAT(crosshatch({"gap", "head", "--by", "file", "--format", "csv"}).out,
                AllOf(HasSubstr("xpu,cuda,device,,2,1,0,0,0,1,,2,"),
                      HasSubstr("file,test_b.py,0,0,0,0,0,0,,2,")));
}

TEST_F(Gaps, DoNotTakeTheTestsWithoutADeviceParameterForADevice)
{
    const auto matrix = matrixOf({{"results",
                                   {{"test_a.py::T::test_a[numpy]"},
                                    {"test_a.py::T::test_a[torch]", Outcome::Skip},
                                    {"test_a.py::T::test_plain"}}}});
    ASSERT_EQ(matrix->columnCount(), 3U);

    const auto gap = measureGap(*matrix, NameFacets(*matrix), referenceColumn(*matrix, "numpy"));

    ASSERT_EQ(gap.columns.size(), 1U);
    EXPECT_EQ(matrix->columns()[gap.columns[0].column].name, "torch");
}

TEST_F(Gaps, HaveAGridOfOnlyTheOperatorsThatTheDeviceRan)
{
    const auto matrix = matrixOf({{"cpu",
                                   {{"test_a.py::TCPU::test_out_add_cpu_int8"},
                                    {"test_a.py::TCPU::test_out_cos_cpu_float32"},
                                    {"test_a.py::TCPU::test_out_sin_cpu_float32"}}},
                                  {"xpu", {{"test_a.py::TXPU::test_out_cos_xpu_float32"}}}});

    const OpGrid grid = tallyOps(*matrix, NameFacets(*matrix), 1);

    EXPECT_THAT(grid.ops, ElementsAre("cos"));
    EXPECT_THAT(grid.dtypes, ElementsAre("float32"));
}

TEST(GateModes, AreThoseOutsideWhichItNeverActs)
{
    const auto under = Condition::is(fact::mode, {"dynamo", "inductor"});
    const auto onCuda = Condition::is(fact::device, {"cuda"});
    const auto modesFor = [](const Condition& condition) {
        return joined(modesOf({.condition = condition}), ",");
    };

    EXPECT_EQ(modesFor(under && onCuda), "dynamo,inductor");
    EXPECT_EQ(modesFor(under && !Condition::is(fact::mode, {"inductor"})), "dynamo");
    EXPECT_EQ(modesFor(under || onCuda), "");
    EXPECT_EQ(modesFor(!under), "");
}

} // namespace
} // namespace crosshatch
