#include "importers/dialects/pytorch/tensors/tensor_trail.h"
#include "models/domain/dtype.h"
#include "models/domain/text.h"
#include "models/suite/failure_wording.h"
#include "models/suite/pattern.h"

#include <array>
#include <string>

namespace crosshatch {
namespace {

/// Each `@` stands for the name of a backend.
constexpr std::array mismatchWordings{
    // Operators, in the forward pass.
    R"(\b(?:must|should|needs?|has|have|expect\w*|not)\b.{0,120}\b(?:on|in|at|have|be) (?:the )?same device)",
    R"(\bexpected same device|\bat least two devices|\b(?:on|found|two|have) different devices)",
    R"(\bis not on the expected device|\bunhandled FakeTensor device propagation)",
    R"(\bexpected device (?:type )?\W?@\S*,? but got|\bmust match (?:the )?device)",
    R"(\bdevice (?:type )?of \w+ \(.{0,40}(?:is not|does not match)|\bdoes not match device type)",
    R"(\bexpected (?:out )?tensor to have device|\bto have the same device as)",
    R"(\btensor for .{0,80} is on @.{0,40}expected (?:it|them) to be on)",
    R"(\bexpected .{0,60}\b(?:of device type|of backend|to have|to be on|on device) \W?@\b.{0,40}\bbut\b.{0,60}\b@\b)",
    R"(\bexpected an? \W?@\W? device type for generator)",
    R"(\bexpected .{0,40}\b@ tensor.{0,20}but (?:got|found).{0,40}\b@\b)",
    R"(\bvalues for attribute 'device' do not match|\bcross-device copies are not allowed)",
    R"(\bdevice (?:index |type )?mismatch|\bto match dense tensor, but got tensor on device)",
    R"(\bexpected \w+ tensor to be on device|\bexpected a '@\S*' generator device but)",
    R"(\bexpected .{0,60}\bto be (?:on|an?) @\b.{0,40}\b(?:but|got)\b.{0,40}\b@\b)",
    // Backends that look at a tensor of another.
    R"(\b(?:is|are) not (?:an? )?@ tensors?\b|\b(?:must|expected to) be an? @ tensor)",
    R"(\bexpected @ tensor|\bplaceholder storage has not been allocated on)",
    R"(\bgot a non-@ tensor|\btensor is not on @|\bpassed @ tensor to @ op)",
    R"(\bGetTensorList only supports lists of valid tensors)",
    R"(\bcannot be accessed from Triton \(cpu tensor)",
    // Lazy and XLA tensors are the functional ones.
    R"(\bmutat(?:e|ing) a non-functional tensor with a functional|\bwhere y is not a FunctionalTensor)",
    // The backward pass.
    R"(\binvalid gradient at index \d+ - expected device|\bhook\b.{0,60}has changed the (?:device|type of value \(was @ tensor))",
    // Assignments.
    R"(\bassign a gradient (?:with device type|located on device)|\bassigned grad has data (?:located on a different device|of a different device))",
    R"(\bstorage on different device|\bset_data\b.{0,60}incompatible tensor type)",
};

Pattern compileMismatchWordings()
{
    std::string source;
    for (const char c : joined(mismatchWordings, "|")) {
        source += c != '@'
                      ? std::string(1, c)
                      : "(?:cpu|gpu|cuda|hip|xpu|hpu|habana|npu|mps|xla|mtia|mlu|musa|lazy|meta"
                        "|openreg|privateuse(?:1|one))";
    }
    return Pattern(source, Pattern::Case::Blind);
}

/// Convolutions and hooks name two tensor types, which may differ in device or merely in dtype.
bool typesDifferInDevice(std::string_view text)
{
    thread_local const Pattern types(R"((?i)(?<=input type \()[\w.:]+\) and \w+ type \([\w.:]+)"
                                     R"(|(?<=type of value \(was )[\w.]+ got [\w.]+)");
    const auto both = types.find(text);
    if (!both)
        return false;
    // "torch.cuda.FloatTensor", "torch.FloatTensor", "XPUFloatType", or a bare "c10::Half".
    const auto backendIn = [](std::string_view type) {
        if (type.starts_with("torch."))
            return beforeLast(type, '.') != "torch" ? lowered(afterLast(beforeLast(type, '.'), '.'))
                                                    : "cpu";
        return type.ends_with("Type") ? lowered(type.substr(0, 3)) : "";
    };
    const auto words = split(*both, " ()");
    return backendIn(words.front()).substr(0, 3) != backendIn(words.back()).substr(0, 3);
}

/// What was raised, without what the runner and the assertion add.
std::string_view raisedTextOf(std::string_view message)
{
    for (const std::string_view appendix : {"\nCaused by sample input", "\nTo execute this test"})
        message = message.substr(0, message.find(appendix));
    // assertRaisesRegex quotes the error that it wanted before the one that it got.
    if (const auto got = message.find("\" does not match \""); got != message.npos)
        message.remove_prefix(got);
    return message;
}

/// "complex64" for ATen's "ComplexFloat".
std::string dtypeOfScalarType(std::string_view scalarType)
{
    auto name = lowered(scalarType);
    if (name == "byte" || name == "char")
        return name == "byte" ? "uint8" : "int8";
    constexpr std::string_view complex = "complex";
    if (name.starts_with(complex))
        name.replace(0, complex.size(), "c");
    const auto known = canonicalDtype(name);
    return known.empty() ? lowered(scalarType) : std::string(known);
}

KernelMention missingTorchKernel(std::string_view message)
{
    thread_local const Pattern dispatched(
        R"((?<=Could not run ')[\w:.]+(?=' with arguments from the '))"
        R"(|(?<=[Oo]perator ')[\w:.]+(?=' is not currently (?:implemented|supported)))"
        R"(|\b\w+::[\w.]+(?=: attempted to run this operator with Meta tensors))");
    thread_local const Pattern variant(
        R"((?<=with arguments from the ')(?:SparseCsr|Sparse|Quantized|NestedTensor|Mkldnn))");
    thread_local const Pattern typed(R"((?<=")[^"\n]+" not implemented for '\w+(?='))");
    message = raisedTextOf(message);
    if (const auto name = dispatched.find(message))
        return {std::string(*name), "", lowered(variant.find(message).value_or(""))};
    if (const auto both = typed.find(message))
        return {std::string(beforeLast(*both, '"')), dtypeOfScalarType(afterLast(*both, '\'')), ""};
    return {};
}

bool saysTorchMismatch(std::string_view message)
{
    message = raisedTextOf(message);
    if (contains(message, "with arguments from the '") || contains(message, " not raised"))
        return false;
    thread_local const Pattern wordings = compileMismatchWordings();
    return wordings.isIn(message) || typesDifferInDevice(message);
}

} // namespace

extern const FailureWording pytorchFailures{
    .masks =
        {
            {R"(\b(?:aten|prims|prim|quantized|c10d)(?:::|\.)\w+(?:\.\w+)?)", "<op>"},
            {R"("[^"]+"(?= not implemented for))", "<op>"},
            {R"(\btorch\.(?:\w+\.)?[A-Z]\w*Tensor\b|\b(?:torch\.)?(?:b?float\d+\w*|q?u?int\d+|complex\d+))"
             R"(\b|\btorch\.bool\b|\b(?:Complex)?(?:Half|Float|Double)\b)"
             R"(|\b(?:BFloat16|Float8\w+|Long|Int|Short|Char|Byte|Bool|UInt\d+)\b)",
             "<dtype>"},
            {R"((?i)\b(?:cpu|cuda|hip|xpu|hpu|npu|mps|xla|mtia|mlu|musa|lazy|meta)\b(?::<n>)?)",
             "<device>"},
            {R"(^(?:Tensor-likes|Scalars)(?= are not ))", "<values>"},
        },
    // A KeyError shows its text as a literal, with the second in it.
    .appendices = {"\n\nTo execute this test", R"(\n\nTo execute this test)"},
    .plumbing = {"torch/testing/", "torch/_tensor.py", "torch/functional.py",
                 "torch/nn/functional.py", "torch/nn/modules/", "torch/_ops.py",
                 "torch/autograd/graph.py", "torch/autograd/__init__.py",
                 "torch/utils/_contextlib.py"},
    .package = "torch",
    .operatorErrors = {"OutOfMemoryError", "AcceleratorError"},
    .saysDeviceMismatch = saysTorchMismatch,
    .placelessTensors = placelessTorchTensors,
    .missingKernel = missingTorchKernel,
};

} // namespace crosshatch
