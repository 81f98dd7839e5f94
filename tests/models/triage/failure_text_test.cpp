#include "models/suite/failure_wording.h"
#include "models/triage/failures/failure_text.h"
#include "models/triage/failures/tracebacks.h"

#include <gtest/gtest.h>

namespace crosshatch {
namespace {

TEST(FailureText, IsTheSameWhateverVariesFromRunToRun)
{
    const FailureMasks masks;
    EXPECT_TRUE(masks.isSameFailure("OSError: /tmp/a1/x.so at 0x7f01 took 1.5e-3\n\npython old.py",
                                    "OSError: /tmp/b2/x.so at 0x55aa took 20\n\npython new.py"));
    EXPECT_TRUE(masks.isSameFailure("8a373ce2-4576-438f-adc4-0123456789ab held tmpcwtlxou5 for "
                                    "1.25s, pid41, Fri Dec 25 09:00:01",
                                    "0b1d9f00-beef-4a11-9c2e-ba9876543210 held tmp_x1abcde for "
                                    "30ms, pid7, Sat Jan  2 10:11:12"));
    EXPECT_TRUE(masks.isSameFailure("off by 0.123456789 of 7", "off by 0.5 of 1234567890"));
    EXPECT_TRUE(masks.isSameFailure("Exception: boom", "RuntimeError: boom"));
    EXPECT_TRUE(masks.isSameFailure("failed on setup with \"RuntimeError: boom\"", "boom"));
}

TEST(FailureText, DiffersInItsExceptionOperatorOrDtype)
{
    const FailureMasks masks;
    EXPECT_FALSE(masks.isSameFailure("KeyError: 3", "IndexError: 3"));
    EXPECT_FALSE(masks.isSameFailure("Could not run 'aten::a'", "Could not run 'aten::b'"));
    EXPECT_FALSE(masks.isSameFailure("no float16", "no float32"));
    EXPECT_FALSE(masks.isSameFailure("inductor raised:\nboom", "inductor raised:\nbang"));
}

TEST(FailureText, HasOneCauseForAllOperatorsDtypesAndDevices)
{
    const FailureMasks masks;
    EXPECT_EQ(masks.causeText("RuntimeError: \"add_xpu\" not implemented for 'BFloat16'"),
              "<op> not implemented for '<dtype>'");
    EXPECT_EQ(masks.causeText("aten::view.dtype fails on \"lazy:0\" for [2, 3] and torch.int8"),
              "<op> fails on \"<device>\" for [<n>] and <dtype>");
}

TEST(TellingFrame, IsTheInnermostThatIsNoPlumbing)
{
    const std::string test = "  File \"/ci/test/test_a.py\", line 3, in test_x\n    f()\n";
    const std::string check = "  File \"/py/site-packages/torch/testing/_a.py\", line 9, in eq\n";
    const std::string library =
        "  File \"/py/site-packages/torch/_inductor/ir.py\", line 9, in f\n";

    EXPECT_EQ(tellingFrame(test + check + "AssertionError: no", "no"), "test_a.py: test_x");
    EXPECT_EQ(tellingFrame(test + library + "RuntimeError: no", "no"), "torch/_inductor/ir.py: f");
    EXPECT_EQ(tellingFrame(test + "RuntimeError: no kernel", "Exception: no kernel"), "");
    EXPECT_EQ(tellingFrame("test/test_a.py:3: in test_x\n    f()\nE   KeyError: 1", "KeyError: 1"),
              "test_a.py: test_x");
    EXPECT_EQ(tellingFrame("File \", line ", ""), "");
}

TEST(DeviceMismatch, IsKnownInEachWording)
{
    for (const char* message : {
             "Expected all tensors to be on the same device, but found at least two devices",
             "Tensor on device cpu is not on the expected device meta!",
             "Input tensor is not a lazy tensor: torch.FloatTensor",
             "Input tensor is not an XLA tensor: torch.FloatTensor",
             "Function MulBackward0 returned an invalid gradient at index 0 - expected device "
             "meta but got cpu",
             "attempting to assign a gradient with device type 'cpu' to a tensor with device type",
             "Attempted to call `variable.set_data(tensor)`, but `variable` and `tensor` have "
             "incompatible tensor type.",
             "Attempted to set the storage of a tensor on device \"cpu\" to a storage on different "
             "device \"xpu:0\".",
             "Input type (torch.FloatTensor) and weight type (torch.cuda.FloatTensor) should be",
             "Input type (MPSFloatType) and weight type (torch.FloatTensor) should be the same",
             "indices should be either on cpu or on the same device as the indexed tensor (cpu)",
             "Placeholder storage has not been allocated on MPS device!",
             "please report a bug to PyTorch. mutating a non-functional tensor with a functional "
             "tensor is not allowed.",
             "set__functionalize: We do not currently support x.set_(y) where y is not a "
             "FunctionalTensor.",
             "hook '<lambda>' has changed the type of value (was LazyFloatType got "
             "torch.FloatTensor)",
             "Attempting to copy from device meta to device cpu, but cross-device copies are not "
             "allowed!",
             "tensor_split expected tensor_indices_or_sections to be on cpu, but it's on xpu:0",
             "Expected out tensor to have device cuda:0, but got cpu instead",
             "Tensor for argument #2 'mat1' is on CPU, but expected it to be on GPU",
             "Expected a 'cuda' device type for generator but found 'cpu'",
             "The values for attribute 'device' do not match: cpu != xpu:0.",
             "\"bad shape\" does not match \"Expected all tensors to be on the same device\"",
         })
        EXPECT_TRUE(saysDeviceMismatch(message)) << message;
}

TEST(DeviceMismatch, IsNotAnyTalkOfDevices)
{
    for (const char* message : {
             "Could not run 'aten::foo' with arguments from the 'CPU' backend.",
             ("aten::view has no implementation for the backend \"lazy:0\", since the tensor's "
              "storage cannot be shared across devices."),
             "Input type (torch.cuda.HalfTensor) and weight type (torch.cuda.FloatTensor) should",
             "Input type (c10::Half) and bias type (float) should be the same",
             "Tensor.item() cannot be called on meta tensors",
             "The operator 'aten::x' is not currently implemented for the MPS device.",
             "No space left on device",
             ("hook 'f' has changed the type of value (was torch.FloatTensor got "
              "torch.DoubleTensor)"),
             "\"Expected all tensors to be on the same device\" does not match \"bad shape\"",
             "not close\n\nCaused by sample input at index 0: must be on the same device",
         })
        EXPECT_FALSE(saysDeviceMismatch(message)) << message;
}

} // namespace
} // namespace crosshatch
