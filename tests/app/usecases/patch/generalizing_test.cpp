#include "tests/app/usecases/patch/patch_test.h"

namespace crosshatch {
namespace {

class Generalizing : public PatchTest {
protected:
    std::string repaired(const std::string& source)
    {
        given(source, {{"cpu", {{"test_a.py::T::test_a"}}},
                       {"cuda",
                        {{"test_a.py::T::test_a", Outcome::Fail,
                          "RuntimeError: Expected all tensors to be on the same device, but found "
                          "at least two devices, cuda:0 and cpu!"}}}});
        return patched({PatchAction::Generalize});
    }

    static std::string testWith(const std::string& body, const std::string& helpers = "")
    {
        return "import torch\nfrom torch import nn\n\ndevice_type = pick_device()\n" + helpers
               + "\n\nclass T(TestCase):\n    def test_a(self):\n" + body;
    }
};

TEST_F(Generalizing, FactoriesAndModulesGoToTheDeviceThatTheTestUses)
{
    EXPECT_EQ(repaired(testWith(R"(        x = torch.ones(2, device=device_type)
        layer = nn.Linear(2, 2)
        bias = torch.zeros(2, requires_grad=True)
        self.assertEqual(layer(x) + bias, torch.full((2,), 3.0))

    def test_b(self):
        torch.ones(2)
)")),
              testWith(R"(        x = torch.ones(2, device=device_type)
        layer = nn.Linear(2, 2).to(device_type)
        bias = torch.zeros(2, device=device_type, requires_grad=True)
        self.assertEqual(layer(x) + bias, torch.full((2,), 3.0))

    def test_b(self):
        torch.ones(2)
)"));
}

TEST_F(Generalizing, WhatIsOnTheCpuOnPurposeStays)
{
    const std::string purposeful = R"(        reference = torch.arange(2)
        x = reference.to(device_type)
        on_cpu = torch.ones(2)
        pinned = torch.ones(2, device="cpu")
        array = torch.ones(2).numpy()
        self.assertEqual(x.cpu() + on_cpu + pinned, reference + array)
)";

    EXPECT_EQ(repaired(testWith(purposeful + "        x + torch.ones(2)\n")),
              testWith(purposeful + "        x + torch.ones(2, device=device_type)\n"));
}

TEST_F(Generalizing, AHelperKeepsItsOtherCallersOnTheCpu)
{
    EXPECT_EQ(
        repaired(testWith("        make(2) + torch.ones(2, device=device_type)\n",
                          "\n\ndef make(size):\n    return torch.ones(size)\n")),
        testWith(
            "        make(2, device=device_type) + torch.ones(2, device=device_type)\n",
            "\n\ndef make(size, device=\"cpu\"):\n    return torch.ones(size, device=device)\n"));
}

TEST_F(Generalizing, AnInheritedHelperIsTheOneThatPythonWouldCall)
{
    const auto source = repaired(R"(import torch
class Base:
    def make(self):
        return torch.ones(2)
class Left(Base):
    pass
class Right(Base):
    def make(self):
        return torch.zeros(2)
class T(Left, Right):
    def test_a(self, device):
        self.make() + torch.rand(2, device=device)
)");

    EXPECT_THAT(source, AllOf(HasSubstr("torch.ones(2)"), HasSubstr("zeros(2, device=device)")));
}

TEST_F(Generalizing, AModuleWithNoDeviceGetsOne)
{
    EXPECT_THAT(repaired("import torch\n\n\nclass T(TestCase):\n    def test_a(self):\n        "
                         "run_on_accelerator(torch.ones(2))\n"),
                AllOf(HasSubstr("import torch\n\ndevice_type = (\n"),
                      HasSubstr("torch.accelerator.current_accelerator("),
                      HasSubstr("torch.ones(2, device=device_type)")));
}

TEST_F(Generalizing, ATestWithNothingToMoveIsLeftOutAndSaidSo)
{
    const auto source = testWith("        load_batch() + torch.ones(2, device=device_type)\n");

    EXPECT_EQ(repaired(source), source);
    EXPECT_THAT(warnings(), ElementsAre(HasSubstr("left out")));
}

TEST_F(Generalizing, AnInputThatTheReferenceNeedsIsMovedOnlyWhereItMeetsTheDevice)
{
    const std::string start = R"(        reference = nn.Linear(2, 2)
        model = deepcopy(reference).to(device_type)
        x = torch.randn(2)
        expected = reference(x)
)";

    EXPECT_EQ(repaired(testWith(start + "        self.assertEqual(model(x), expected)\n")),
              testWith(start + "        self.assertEqual(model(x.to(device_type)), expected)\n"));
}

TEST_F(Generalizing, WhatAFixtureGivesIsMovedInTheTest)
{
    const std::string start = "import pytest\nimport torch\n@pytest.fixture\ndef weights():\n    "
                              "yield torch.ones(2)\nclass T:\n    def test_a(self, device, "
                              "weights):\n        torch.ones(2, device=device) + weights";

    EXPECT_EQ(repaired(start + "\n"), start + ".to(device)\n");
}

TEST_F(Generalizing, AHardCodedCpuGoesOnlyIfNothingElseExplainsTheMismatch)
{
    const std::string start = "        x = torch.ones(2, device=device_type)\n        "
                              "self.assertEqual(x, torch.ones(2, device='cpu'))\n";

    EXPECT_EQ(repaired(testWith(start + "        x + torch.ones(2, device='cpu')\n")),
              testWith(start + "        x + torch.ones(2, device=device_type)\n"));
}

TEST_F(Generalizing, ABackwardPassCreatesWhereItsGradientIs)
{
    const std::string function = "class Twice(torch.autograd.Function):\n    @staticmethod\n    "
                                 "def backward(ctx, grad):\n        return torch.ones(2";
    const std::string body =
        "        Twice.apply(torch.ones(2, device=device_type)).sum().backward()\n";

    EXPECT_EQ(repaired(testWith(body, function + ")\n")),
              testWith(body, function + ", device=grad.device)\n"));
}

} // namespace
} // namespace crosshatch
