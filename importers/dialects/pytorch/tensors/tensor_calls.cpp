#include "importers/dialects/pytorch/tensors/tensor_calls.h"

#include "importers/python/values/constants.h"
#include "models/domain/dtype.h"
#include "models/domain/text.h"

#include <algorithm>

namespace crosshatch {
namespace {

using python::Expr;

bool derivesFromModule(const Expr& definition)
{
    const python::Descent descent(definition.module());
    const Expr bases = definition.child("superclasses");
    return bases && !descent.refused()
           && std::ranges::any_of(bases.node->children, [&](const python::Node& base) {
                  const python::Value value = resolve(bases.at(base));
                  const Expr parent = value.definition();
                  return value.name.starts_with("torch.nn.")
                         || (parent.is("class_definition") && derivesFromModule(parent));
              });
}

bool holdsNoTensors(std::string_view module)
{
    return module.ends_with("Loss") || contains(module, "Pool") || contains(module, "Pad")
           || contains(module, "Dropout")
           || isWordOf("Parameter Buffer Identity Flatten Unflatten ReLU ReLU6 LeakyReLU GELU SiLU "
                       "ELU SELU Mish Tanh Sigmoid Softmax LogSoftmax Softplus Upsample",
                       module);
}

Placement placementOf(const Expr& device)
{
    const auto constant = constantOf(device);
    if (constant == "None")
        return Placement::Unsaid;
    const bool isCpu = constant == "cpu" || contains(device.node->text, "(\"cpu\")")
                       || contains(device.node->text, "('cpu')");
    // A device variable may default to "cpu", or be "cpu" in one branch.
    return isCpu && !(device.is("identifier") && !namesCpu(device.node->text)) ? Placement::Cpu
                                                                               : Placement::Device;
}

} // namespace

std::optional<PlacelessTensor::Kind> creationKindOf(const python::Call& call)
{
    using enum PlacelessTensor::Kind;
    const std::string_view name = call.callee.name;
    const auto last = afterLast(name, '.');
    if (const Expr definition = call.callee.definition(); definition.is("class_definition"))
        return derivesFromModule(definition) ? std::optional(Module) : std::nullopt;
    if (name.starts_with("torch.nn.") && isUpper(last.front()))
        return holdsNoTensors(last) ? std::nullopt : std::optional(Module);
    if (beforeLast(name, '.') != "torch")
        return std::nullopt;
    if (last == "from_numpy" || (last.ends_with("Tensor") && isUpper(last.front())))
        return CpuOnlyFactory;
    const bool isFactory =
        last.ends_with("_window") || (last == "normal" && call.arguments.get(2, "size"))
        || isWordOf("arange as_tensor asarray empty empty_permuted empty_strided eye full linspace "
                    "logspace ones rand randint randn randperm range scalar_tensor tensor "
                    "tril_indices triu_indices zeros",
                    last);
    if (!isFactory)
        return std::nullopt;
    // A generator belongs to a device too, and the numbers must stay what they were.
    return call.arguments.get("generator") ? CpuOnlyFactory : Factory;
}

Placement placementByMethod(std::string_view method, const python::Arguments& arguments)
{
    if (method == "cpu")
        return Placement::Cpu;
    if (isWordOf("cuda xpu npu hpu mtia to_empty", method))
        return Placement::Device;
    const Expr target = method == "to" ? arguments.get(0, "device") : Expr{};
    if (!target || containsCaseBlind(target.node->text, "dtype")
        || !canonicalDtype(afterLast(resolve(target).name, '.')).empty())
        return Placement::Unsaid;
    return placementOf(target);
}

Placement placementByKeyword(const python::Arguments& arguments)
{
    const Expr device = arguments.get("device");
    return device                        ? placementOf(device)
           : arguments.get("pin_memory") ? Placement::Cpu
                                         : Placement::Unsaid;
}

bool yieldsNoTensor(std::string_view member)
{
    return isWordOf("device dim dtype is_contiguous is_cpu item layout ndim numel numpy shape size "
                    "stride tolist",
                    member);
}

bool needsCpu(std::string_view member)
{
    return isWordOf("is_cpu numpy pin_memory share_memory_", member);
}

bool acceptsMixedDevices(std::string_view function)
{
    return isWordOf("assertEqual assertNotEqual assertIs assertIsNot assertIsInstance copy_ "
                    "isinstance len load_state_dict print type_as",
                    function);
}

bool isCpuArgument(std::string_view function, std::size_t position, std::string_view keyword)
{
    if (keyword == "lengths" || keyword == "batch_sizes" || function == "set_rng_state"
        || function == "set_state")
        return true;
    return position == 1 && isWordOf("pack_padded_sequence tensor_split PackedSequence", function);
}

bool namesCpu(std::string_view variable)
{
    const auto lower = lowered(variable);
    const auto words = split(lower, "_.");
    return std::ranges::count(words, "cpu") + std::ranges::count(words, "host") > 0;
}

} // namespace crosshatch
