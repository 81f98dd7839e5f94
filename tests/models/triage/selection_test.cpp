#include "models/triage/query/selection.h"
#include "tests/support/store_test.h"

namespace crosshatch {
namespace {

class Filtering : public StoreTest {
protected:
    std::vector<std::string> kept(std::string_view query,
                                  std::vector<std::string> devices = {}) const
    {
        std::vector<std::string> names;
        Selection(*m_matrix, {std::move(devices), parseQuery(query)})
            .forEachCell([&](CellAddress at) { names.push_back(m_matrix->reported(at).name); });
        return names;
    }

    MatrixPtr m_matrix = comparisonOf(
        {{"cpu", {{"test_nn.py::NetCPU::test_Conv_cpu"}, {"test_ops.py::OpsCPU::test_add_cpu"}}},
         {"xpu",
          {{"test_nn.py::NetXPU::test_Conv_xpu"},
           {"test_ops.py::OpsXPU::test_add_xpu", Outcome::Fail}}}},
        {{"cpu",
          {{"test_nn.py::NetCPU::test_Conv_cpu", Outcome::Skip},
           {"test_ops.py::OpsCPU::test_add_cpu"}}},
         {"xpu",
          {{"test_nn.py::NetXPU::test_Conv_xpu", Outcome::Fail, "Timed out"},
           {"test_ops.py::OpsXPU::test_add_xpu", Outcome::Fail}}}});
};

TEST_F(Filtering, ABareWordIsACaseBlindPartOfTheName)
{
    EXPECT_THAT(kept("cONv"), ElementsAre("test_Conv_cpu", "test_Conv_xpu"));
    EXPECT_THAT(kept("c.nv"), IsEmpty());
}

TEST_F(Filtering, KeepsTheOrderOfMoreRowsThanOneThreadTakes)
{
    ReportedCases cases;
    for (int number = 100'000; number < 170'000; ++number)
        cases.push_back({"test_a.py::T::test_" + std::to_string(number),
                         number % 2 == 0 ? Outcome::Skip : Outcome::Pass, "no kernel"});
    m_matrix = matrixOf({{"cpu", cases}});

    EXPECT_THAT(
        kept("name~[0-9]0000$ message:kernel not (test_11 or test_15)"),
        ElementsAre("test_100000", "test_120000", "test_130000", "test_140000", "test_160000"));
}

TEST_F(Filtering, ANamePastedFromALogFindsItsCell)
{
    EXPECT_THAT(kept("test_add_xpu"), ElementsAre("test_add_xpu"));
    EXPECT_THAT(kept("test_ops.py::OpsXPU::test_add_xpu"), ElementsAre("test_add_xpu"));
}

TEST_F(Filtering, FieldsPickCells)
{
    EXPECT_THAT(kept("change:regression,muted"), ElementsAre("test_Conv_cpu", "test_Conv_xpu"));
    EXPECT_THAT(kept("outcome:fail file:ops"), ElementsAre("test_add_xpu"));
    EXPECT_THAT(kept("message:\"timed OUT\""), ElementsAre("test_Conv_xpu"));
    EXPECT_THAT(kept("class:net", {"cpu"}), ElementsAre("test_Conv_cpu"));
}

TEST_F(Filtering, AndBindsTighterThanOr)
{
    EXPECT_THAT(kept("outcome:skip or add and device:xpu"),
                ElementsAre("test_Conv_cpu", "test_add_xpu"));
    EXPECT_THAT(kept("(outcome:skip or add) and not device:cpu"), ElementsAre("test_add_xpu"));
}

TEST_F(Filtering, AMistakeIsAnErrorAndNotAnEmptyResult)
{
    EXPECT_THAT(errorOf([&] { kept("add outcome:fial"); }),
                AllOf(HasSubstr("at character"), HasSubstr("fial")));
    EXPECT_THAT(errorOf([&] { kept("(add"); }), HasSubstr("at character"));
    EXPECT_THAT(errorOf([&] { kept("", {"cuda"}); }), AllOf(HasSubstr("cuda"), HasSubstr("xpu")));
}

} // namespace
} // namespace crosshatch
