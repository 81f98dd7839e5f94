#include "tests/app/usecases/patch/patch_test.h"

namespace crosshatch {
namespace {

class SilencingCells : public PatchTest {
protected:
    std::string silenced(const std::string& source, const Jobs& results, const std::string& column,
                         PatchOrder order)
    {
        given(source, results);
        return patched(std::move(order), column);
    }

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

TEST_F(SilencingCells, ATestThatFailsWholeOnADeviceGetsThatDevicesSkipAndItsImport)
{
    const auto text = silenced(
        m_generic,
        {{"cpu", {{"test_a.py::TCPU::test_a_cpu_int8"}, {"test_a.py::TCPU::test_a_cpu_float16"}}},
         {"xpu",
          {{"test_a.py::TXPU::test_a_xpu_int8", Outcome::Fail},
           {"test_a.py::TXPU::test_a_xpu_float16", Outcome::Fail}}}},
        "xpu", {PatchAction::Skip});

    EXPECT_THAT(
        text, HasSubstr("    @skipXPUIf(True, \"Traceback of test_a_xpu_float16\")\n    @dtypes"));
    EXPECT_THAT(text, HasSubstr("instantiate_device_type_tests, skipXPUIf\n"));
    EXPECT_EQ(m_patch.changing.size(), 2U);
}

TEST_F(SilencingCells, AFileThatExpectsFailuresWithADevicesDecoratorGetsThatWhereItIsExact)
{
    const auto source = R"(import unittest
from torch.testing._internal.common_device_type import (
    expectedFailureMeta, expectedFailureXPU, instantiate_device_type_tests)
from torch.testing._internal.common_utils import skipIfTorchDynamo

class T(TestCase):
    @expectedFailureMeta
    @expectedFailureXPU
    def test_old(self, device): pass

    def test_a(self, device): pass

    @skipIfTorchDynamo()
    def test_b(self, device): pass

instantiate_device_type_tests(T, globals())
)";
    const auto text = silenced(source,
                               {{"xpu", {{"test_a.py::TXPU::test_a_xpu", Outcome::Fail}}},
                                {"cuda", {{"test_a.py::TCUDA::test_a_cuda", Outcome::Fail}}},
                                {"meta",
                                 {{"test_a.py::TMETA::test_a_meta", Outcome::Fail},
                                  {"test_a.py::TMETA::test_b_meta", Outcome::Fail}}}},
                               "", {PatchAction::XFail});

    EXPECT_THAT(text, AllOf(HasSubstr("@expectedFailureXPU  # Traceback of test_a_xpu"),
                            HasSubstr("@expectedFailureMeta  # Traceback of test_b_meta"),
                            Not(HasSubstr("@expectedFailureMeta  # Traceback of test_a_meta")),
                            Not(HasSubstr("expectedFailureCUDA"))));
    EXPECT_EQ(m_patch.changing.size(), 4U);
}

TEST_F(SilencingCells, ADtypeThatPassesIsNotSilenced)
{
    const auto text = silenced(m_generic,
                               {{"xpu",
                                 {{"test_a.py::TXPU::test_a_xpu_int8"},
                                  {"test_a.py::TXPU::test_a_xpu_float16", Outcome::Fail}}}},
                               "xpu", {PatchAction::XFail});

    EXPECT_THAT(text, AllOf(HasSubstr("unittest.expectedFailure,"),
                            HasSubstr(R"(params["device"].startswith("xpu"))"),
                            HasSubstr(R"(params["dtype"] == torch.float16)"),
                            HasSubstr("import unittest\n"), HasSubstr("import decorateIf\n")));
}

TEST_F(SilencingCells, AnOperatorGetsAnEntryWithItsSetsOwnQuotesAndCommas)
{
    const auto text = silenced(
        R"(import torch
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
        {{"xpu", {{"test_a.py::TXPU::test_a_linalg_norm_inf_xpu_float32", Outcome::Fail}}}}, "xpu",
        {.action = PatchAction::XFail, .reason = "overflows"});

    EXPECT_THAT(text, HasSubstr(R"(
    xfail('abs', device_type='cpu'),  # no comma
    # overflows
    xfail('linalg.norm', 'inf', device_type='xpu', dtypes=(torch.float32,))
}
)"));
}

TEST_F(SilencingCells, AReasonStaysText)
{
    const auto text = silenced(m_plain, m_plainFailure, "xpu",
                               {.action = PatchAction::Skip, .reason = "it's a\\\")\nimport os"});

    EXPECT_THAT(text, HasSubstr(R"x(    @unittest.skip("it's a\\\")\nimport os"))x"
                                "\n    def test_a"));
}

TEST_F(SilencingCells, AFileKeepsItsLineEndingsAndTabs)
{
    const auto text =
        silenced("import unittest\r\nclass T(unittest.TestCase):\r\n\tdef test_a(self): pass",
                 m_plainFailure, "xpu", {.action = PatchAction::Skip, .reason = "why"});

    EXPECT_EQ(text,
              "import unittest\r\nclass "
              "T(unittest.TestCase):\r\n\t@unittest.skip(\"why\")\r\n\tdef test_a(self): pass");
}

TEST_F(SilencingCells, AnEditThatWouldHideAPassingDeviceIsLeftOutAndSaidSo)
{
    Jobs results = m_plainFailure;
    results["cpu"] = {{"test_a.py::T::test_a"}};

    EXPECT_EQ(silenced(m_plain, results, "xpu", {PatchAction::Skip}), m_plain);
    EXPECT_EQ(m_patch.changing.size(), 0U);
    ASSERT_EQ(m_patch.warnings.size(), 1U);
    EXPECT_THAT(m_patch.warnings[0].text(), HasSubstr("test_a.py::T::test_a on xpu: left out"));
}

TEST_F(SilencingCells, ACrashIsSkippedBecauseItCannotBeExpected)
{
    const auto text = silenced(
        m_plain,
        {{"xpu",
          {{"test_a.py::T::test_a", Outcome::Fail, "worker 'gw0' crashed while running it"}}}},
        "xpu", {PatchAction::XFail});

    EXPECT_THAT(text, HasSubstr("@unittest.skip("));
    ASSERT_EQ(m_patch.warnings.size(), 1U);
    EXPECT_THAT(m_patch.warnings[0].what, HasSubstr("it crashes"));
}

TEST_F(SilencingCells, APlainClassIsNarrowedByWhateverItsModuleUsesAsTheDevice)
{
    Jobs results = m_plainFailure;
    results["cpu"] = {{"test_a.py::T::test_a"}};
    const std::map<std::string, std::string> conditions{
        {"x.to(BACKEND)", "str(BACKEND).startswith(\"xpu\")"},
        {"torch.ones(1, device=harness.pick())", "torch.device(harness.pick()).type == \"xpu\""},
        {"assert BACKEND != \"mps\"", "BACKEND == \"xpu\""}};

    for (const auto& [use, condition] : conditions) {
        EXPECT_THAT(
            silenced(
                "import harness\nfrom harness import BACKEND, REF_DEVICE\nclass T(TestCase):\n    "
                "def test_a(self):\n        x.to(REF_DEVICE).to(REF_DEVICE)\n        "
                    + use + "\n",
                results, "xpu", {}),
            HasSubstr("@unittest.skipIf(" + condition + ","));
    }
}

TEST_F(SilencingCells, ModulesAndOptimizersAreNamedByTheirOwnArguments)
{
    const auto text =
        silenced(R"(from torch.testing._internal.common_modules import modules
from torch.testing._internal.common_optimizers import optims
class T(TestCase):
    @modules(module_db)
    def test_a(self, device, dtype, module_info, training): pass
    @optims(optim_db)
    def test_b(self, device, dtype, optim_info): pass
instantiate_device_type_tests(T, globals())
)",
                 {{"cuda",
                   {{"test_a.py::TCUDA::test_a_nn_GRU_eval_mode_cuda_float32", Outcome::Fail},
                    {"test_a.py::TCUDA::test_a_nn_GRU_train_mode_cuda_float32"},
                    {"test_a.py::TCUDA::test_b_SGD_cuda_float32", Outcome::Fail},
                    {"test_a.py::TCUDA::test_b_Adam_cuda_float32"}}}},
                 "cuda", {PatchAction::XFail});

    EXPECT_THAT(text, AllOf(HasSubstr(R"(params["module_info"].formatted_name == "nn_GRU")"),
                            HasSubstr(R"(params["training"] is False)"),
                            HasSubstr(R"(params["optim_info"].name == "SGD")")));
}

TEST_F(SilencingCells, AFailureInSetUpGetsASkipThatActsBeforeIt)
{
    const auto text = silenced(m_generic,
                               {{"xpu",
                                 {{"test_a.py::TXPU::test_a_xpu_int8", Outcome::Fail,
                                   "File \"x.py\", line 3, in setUp\n"}}}},
                               "xpu", {});

    EXPECT_THAT(
        text, AllOf(HasSubstr("decorateIf(\n        unittest.skip("), Not(HasSubstr("skipXPUIf"))));
}

TEST_F(SilencingCells, ACaseWhoseValuesCannotBeReadStillGetsARealExpectedFailure)
{
    const auto text = silenced(R"(from torch.testing._internal.common_utils import parametrize
class T(TestCase):
    @parametrize("n", sizes())
    def test_a(self, device, n): pass
instantiate_device_type_tests(T, globals())

if __name__ == "__main__":
    run_tests()
)",
                               {{"cuda",
                                 {{"test_a.py::TCUDA::test_a_n_-1_cuda", Outcome::Fail},
                                  {"test_a.py::TCUDA::test_a_n_1_cuda"}}}},
                               "cuda", {PatchAction::XFail});

    EXPECT_THAT(
        text,
        HasSubstr(
            "expectedFailure(getattr(TCUDA, \"test_a_n_-1_cuda\"))  # noqa: F821\n\nif __name__"));
    EXPECT_THAT(warnings(), IsEmpty());
}

TEST_F(SilencingCells, AFunctionThatMakesOperatorsGetsNoEntry)
{
    const auto text = silenced(R"(from torch.testing._internal.common_device_type import ops
def make(name):
    return OpInfo(name)
class T(TestCase):
    @ops([make("abs")])
    def test_a(self, device, dtype, op): pass
instantiate_device_type_tests(T, globals())
)",
                               {{"cuda",
                                 {{"test_a.py::TCUDA::test_a_abs_cuda_int8", Outcome::Fail},
                                  {"test_a.py::TCUDA::test_a_abs_cuda_bool"}}}},
                               "cuda", {});

    EXPECT_THAT(text, AllOf(HasSubstr("return OpInfo(name)\n"), HasSubstr("@decorateIf(")));
}

TEST_F(SilencingCells, AnExpectedFailureOfOneCaseStandsAboveParametrize)
{
    const auto text = silenced(R"(from torch.testing._internal.common_utils import parametrize
class T(TestCase):
    @parametrize("n", [1, 2])
    def test_a(self, device, n): pass
instantiate_device_type_tests(T, globals())
)",
                               {{"cuda",
                                 {{"test_a.py::TCUDA::test_a_n_1_cuda", Outcome::Fail},
                                  {"test_a.py::TCUDA::test_a_n_2_cuda"}}}},
                               "cuda", {PatchAction::XFail});

    EXPECT_THAT(text, HasSubstr("params[\"n\"] == 1,\n    )\n    @parametrize("));
}

TEST_F(SilencingCells, AFailingSubtestIsExpectedByUnittestAndNotByAMark)
{
    const auto text = silenced(R"(import unittest
device_type = pick()
class T(unittest.TestCase):
    def test_a(self):
        with self.subTest(1): check()
)",
                               m_plainFailure, "xpu", {PatchAction::XFail});

    EXPECT_THAT(text,
                testing::EndsWith("if device_type == \"xpu\":\n    # Traceback of test_a\n    "
                                  "unittest.expectedFailure(T.test_a)\n"));
}

TEST_F(SilencingCells, AnInheritedTestIsCopiedForItsDeviceBeforeItIsMarked)
{
    const auto text =
        silenced("class Mixin:\n    def test_a(self): pass\nclass T(Mixin, TestCase):\n    "
                 "pass\ninstantiate_device_type_tests(T, globals())\n",
                 {{"cpu", {{"test_a.py::TCPU::test_a"}}},
                  {"cuda", {{"test_a.py::TCUDA::test_a", Outcome::Fail}}}},
                 "cuda", {PatchAction::XFail});

    EXPECT_THAT(text, HasSubstr("    TCUDA.test_a = lambda self: super(TCUDA, self).test_a()  # "
                                "noqa: F821\n    unittest.expectedFailure(TCUDA.test_a)"));
    EXPECT_THAT(warnings(), IsEmpty());
}

} // namespace
} // namespace crosshatch
