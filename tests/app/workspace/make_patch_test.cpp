#include "app/workspace/make_patch.h"
#include "models/domain/text.h"
#include "tests/support/store_test.h"

namespace crosshatch {
namespace {

class Patching : public StoreTest {
protected:
    /// Silences every red cell of one column, and applies the patch with git.
    std::string patched(const std::string& source, const Jobs& results, const std::string& column,
                        PatchRequest request)
    {
        m_repository.commit({{"test_a.py", source}});
        const auto matrix = matrixOf(results);
        for (CellAddress at; at.row < matrix->rowCount(); ++at.row)
            request.cells.push_back(
                cellNamed(*matrix, matrix->catalog().name(matrix->rows()[at.row].test), column));
        Sources sources({m_repository.path()}, "");
        m_patch = makePatch(m_store, *matrix, sources, request);
        if (!m_patch.diff.empty())
            m_repository.apply(m_patch.diff);
        return contentsOf(m_repository / "test_a.py");
    }

    ScratchRepository m_repository;
    Patch m_patch;
    const std::string m_generic = R"(import torch
from torch.testing._internal.common_device_type import dtypes, instantiate_device_type_tests

class T(TestCase):
    @dtypes(torch.int8, torch.half)
    def test_a(self, device, dtype):
        pass

instantiate_device_type_tests(T, globals())
)";
    const std::string m_plain =
        "import unittest\n\nclass T(unittest.TestCase):\n    def test_a(self):\n        pass\n";
    const Jobs m_plainFailure{{"xpu", {{"test_a.py::T::test_a", Outcome::Fail}}}};
};

TEST_F(Patching, ATestThatFailsWholeOnADeviceGetsThatDevicesSkipAndItsImport)
{
    const auto text = patched(
        m_generic,
        {{"cpu", {{"test_a.py::TCPU::test_a_cpu_int8"}, {"test_a.py::TCPU::test_a_cpu_float16"}}},
         {"xpu",
          {{"test_a.py::TXPU::test_a_xpu_int8", Outcome::Fail},
           {"test_a.py::TXPU::test_a_xpu_float16", Outcome::Fail}}}},
        "xpu", {Effect::Skip});

    EXPECT_THAT(text, HasSubstr("    @skipXPUIf(True, \"Fails on xpu\")\n    def test_a"));
    EXPECT_THAT(text, HasSubstr("instantiate_device_type_tests, skipXPUIf\n"));
    EXPECT_EQ(m_patch.silencedCells, 2U);
}

TEST_F(Patching, ADtypeThatPassesIsNotSilenced)
{
    const auto text = patched(m_generic,
                              {{"xpu",
                                {{"test_a.py::TXPU::test_a_xpu_int8"},
                                 {"test_a.py::TXPU::test_a_xpu_float16", Outcome::Fail}}}},
                              "xpu", {Effect::XFail});

    EXPECT_THAT(text, AllOf(HasSubstr("unittest.expectedFailure,"),
                            HasSubstr(R"(params["device"].startswith("xpu"))"),
                            HasSubstr(R"(params["dtype"] == torch.float16)"),
                            HasSubstr("import unittest\n"), HasSubstr("import decorateIf\n")));
}

TEST_F(Patching, AnOperatorGetsAnEntryInItsSetInTheSetsOwnQuotes)
{
    const auto text =
        patched(R"(import torch
from torch.testing._internal.common_device_type import ops, skipOps, xfail

operators = [OpInfo('abs'), OpInfo('linalg.norm', variant_test_name='inf')]
failures = {
    xfail('abs', device_type='cpu')  # no comma
}

class T(TestCase):
    @skipOps(failures)
    @ops(operators)
    def test_a(self, device, dtype, op):
        pass

instantiate_device_type_tests(T, globals())
)",
                {{"xpu", {{"test_a.py::TXPU::test_a_linalg_norm_inf_xpu_float32", Outcome::Fail}}}},
                "xpu", {Effect::XFail, {}, "overflows"});

    EXPECT_THAT(text, HasSubstr(R"(
    xfail('abs', device_type='cpu'),  # no comma
    # overflows
    xfail('linalg.norm', 'inf', device_type='xpu', dtypes=(torch.float32,)),
}
)"));
}

TEST_F(Patching, AReasonStaysText)
{
    const auto text =
        patched(m_plain, m_plainFailure, "xpu", {Effect::Skip, {}, "it's a\\\")\nimport os"});

    EXPECT_THAT(text, HasSubstr(R"x(    @unittest.skip("it's a\\\")\nimport os"))x"
                                "\n    def test_a"));
}

TEST_F(Patching, AFileKeepsItsLineEndingsAndTabs)
{
    const auto text =
        patched("import unittest\r\nclass T(unittest.TestCase):\r\n\tdef test_a(self): pass",
                m_plainFailure, "xpu", {Effect::Skip, {}, "why"});

    EXPECT_EQ(text,
              "import unittest\r\nclass "
              "T(unittest.TestCase):\r\n\t@unittest.skip(\"why\")\r\n\tdef test_a(self): pass");
}

TEST_F(Patching, AnEditThatWouldHideAPassingDeviceIsLeftOutAndSaidSo)
{
    Jobs results = m_plainFailure;
    results["cpu"] = {{"test_a.py::T::test_a"}};

    EXPECT_EQ(patched(m_plain, results, "xpu", {Effect::Skip}), m_plain);
    EXPECT_EQ(m_patch.silencedCells, 0U);
    ASSERT_EQ(m_patch.warnings.size(), 1U);
    EXPECT_THAT(m_patch.warnings[0].text(), HasSubstr("test_a.py::T::test_a on xpu: left out"));
}

TEST_F(Patching, ACrashIsSkippedBecauseItCannotBeExpected)
{
    const auto text = patched(
        m_plain,
        {{"xpu",
          {{"test_a.py::T::test_a", Outcome::Fail, "worker 'gw0' crashed while running it"}}}},
        "xpu", {Effect::XFail});

    EXPECT_THAT(text, HasSubstr("@unittest.skip("));
    ASSERT_EQ(m_patch.warnings.size(), 1U);
    EXPECT_THAT(m_patch.warnings[0].what, HasSubstr("it crashes"));
}

} // namespace
} // namespace crosshatch
