#include "importers/results/reports/python_names.h"
#include "models/suite/test_identity.h"
#include "models/triage/reproduce.h"
#include "tests/importers/results/opening_test.h"

namespace crosshatch {
namespace {

class SameTest : public OpeningTest {
protected:
    /// Takes the attributes `classname` and `name`.
    static std::string report(const PackedFiles& cases)
    {
        std::string xml = "<testsuite name='pytest'>";
        for (const auto& [className, name] : cases) {
            xml.append("<testcase classname=\"").append(className).append("\" name=\"");
            for (const char c : name)
                xml += c == '<' ? std::string("&lt;") : std::string(1, c);
            xml += "\"/>";
        }
        return xml + "</testsuite>";
    }

    std::vector<std::string> rows() const
    {
        std::vector<std::string> labels;
        for (const auto& row : m_matrix->rows())
            labels.push_back(m_matrix->catalog().label(row.test));
        return labels;
    }
};

TEST(Addresses, AreToldFromConstants)
{
    for (const auto& [name, plain] :
         PackedFiles{{"t[<function f at 0x7efc612222a0>]", "t[<function f at 0x…>]"},
                     {"t[<A object at 0x000001F2A4B3C4D0>-<B at 0x10a2b3c40>]",
                      "t[<A object at 0x…>-<B at 0x…>]"},
                     {"t_0__function_f_at_0x7efc612222a0_", "t_0__function_f_at_0x…_"},
                     {"t[<Mock id='140234567890123'>]", "t[<Mock id='…'>]"},
                     {"t[0x7fffffffffff]", "t[0x7fffffffffff]"},
                     {"t_fault_at_0xFFFF0000", "t_fault_at_0xFFFF0000"},
                     {"t[fault at 0xFFFF0000]", "t[fault at 0xFFFF0000]"}})
        EXPECT_EQ(withoutAddresses(name), plain);
}

TEST_F(SameTest, AddressesNeitherSplitNorMergeRows)
{
    const auto lambdas = [](const std::string& page) {
        return report({{"test_x", "test_a[<function <lambda> at 0x7f" + page + "90>]"},
                       {"test_x", "test_a[<function <lambda> at 0x7f" + page + "10>]"}});
    };

    EXPECT_EQ(open({{"cpu/a.xml", lambdas("11111111")}, {"xpu/a.xml", lambdas("22222222")}}).size(),
              4U);

    EXPECT_THAT(rows(), UnorderedElementsAre("test_x.py::test_a[<function <lambda> at 0x…>]",
                                             "test_x.py::test_a[<function <lambda> at 0x…#2>]"));
    const auto at = cellNamed(*m_matrix, "test_a[<function <lambda> at 0x…>]", "xpu");
    EXPECT_EQ(m_matrix->reported(at).name, "test_a[<function <lambda> at 0x7f2222222290>]");
    EXPECT_THAT(reproduceCommands(*m_matrix, std::array{at}),
                testing::EndsWith(" test_x.py::test_a\n"));
}

TEST_F(SameTest, AWorkerGroupIsNoPartOfAName)
{
    open({{"cuda/a.xml", report({{"test_x", "test_a@big"},
                                 {"test_x", "test_b[me@host]@big"},
                                 {"test_x.TCUDA", "test_c_cuda@big"},
                                 {"test_x", "test_op_@_int"}})},
          {"xpu/a.log",
           "=== test session starts ===\n[gw0] [ 50%] PASSED test_x.py::test_a@big\n"
           "[gw0] [100%] PASSED test_x.py::test_b[me@host]@big\n=== 2 passed in 1s ===\n"}});

    EXPECT_THAT(rows(), UnorderedElementsAre("test_x.py::test_a", "test_x.py::test_b[me@host]",
                                             "test_x.py::T::test_c", "test_x.py::test_op_@_int"));
    EXPECT_EQ(outcomesIn(*m_matrix).size(), 6U);
}

TEST(GeneratedClasses, KeepTheirDots)
{
    for (const std::string name : {"TestZoom_param_0_{by=0.5, mode='a.b'}", "TestZoom_1.5",
                                   "TestPad_{by=(1, ...)}", "TestCast_numpy.float32"})
        EXPECT_EQ(splitPythonClassName("tests.test_x." + name, ""),
                  (PythonClass{"tests/test_x.py", name}));
    EXPECT_EQ(splitPythonClassName("tests.zoom.Zoom_{by=0.5}", ""),
              (PythonClass{"tests/zoom.py", "Zoom_{by=0.5}"}));
    EXPECT_EQ(splitPythonClassName("test_all.Linux.test_x.T", ""),
              (PythonClass{"test_all/Linux/test_x.py", "T"}));
}

TEST_F(SameTest, AGeneratedClassHasOneRowInReportsAndLogs)
{
    const std::string id = "test_x.py::TestPad_{by=[0.5, 1], of={'a': 1}}::test_a";

    EXPECT_EQ(open({{"cuda/a.xml", report({{"test_x", id.substr(id.find("TestPad"))}})},
                    {"xpu/a.log", "=== test session starts ===\n" + id
                                      + " PASSED [100%]\n=== 1 passed in 1s ===\n"}})
                  .size(),
              2U);
    EXPECT_THAT(rows(), ElementsAre(id));
}

TEST_F(SameTest, AProgramUnderPytestIsNoPythonFile)
{
    open("cpu/a.xml", report({{"bin.test_shapes", "Shapes.Resize"},
                              {"bin.test_shapes", "Small/Ranks.Even/0"},
                              {"bin.KernelTests", "Sum.Int"},
                              {"bin.catch", "Sums are exact"},
                              {"src.pkg.mod", "pkg.mod.doubled"},
                              {"test_x", "test_read[a.txt]"},
                              {"test_x.T", "test_scale_0.5"}}));

    EXPECT_THAT(rows(), UnorderedElementsAre(
                            "bin/test_shapes::Shapes.Resize", "bin/test_shapes::Small/Ranks.Even/0",
                            "bin/KernelTests::Sum.Int", "bin/catch::Sums are exact",
                            "src/pkg/mod.py::pkg.mod.doubled", "test_x.py::test_read[a.txt]",
                            "test_x.py::T::test_scale_0.5"));
}

} // namespace
} // namespace crosshatch
