#include "importers/dialects/pytorch/reading/device_lists.h"
#include "importers/python/calls.h"
#include "importers/python/values/conditions.h"
#include "importers/python/values/subjects.h"
#include "models/domain/python_literals.h"
#include "models/domain/text.h"

namespace crosshatch {
namespace {

using python::Expr;

bool isTorchProper(std::string_view dottedName)
{
    return dottedName.substr(0, dottedName.find('.')) == "torch"
           && (!contains(dottedName, "test") || dottedName == "torch.testing");
}

Subject attributeSubject(const Expr& attribute)
{
    const auto name = attribute.node->textOf("attribute");
    const Expr object = attribute.child("object");
    if (name == "device_type" && !resolve(object).parameter.empty())
        return {fact::device};
    if (Subject device = name == "type" ? subjectOf(object) : Subject{};
        device.fact == fact::moduleDevice || device.fact == fact::gpu)
        return device;
    if (name == "name" && subjectOf(object).fact == fact::op)
        return {fact::opName};
    if (name == "variant_test_name" && subjectOf(object).fact == fact::op)
        return {fact::opVariant};
    if ((name == "formatted_name" || name == "full_name") && subjectOf(object).fact == fact::op)
        return {fact::op};
    if (const Expr made = resolve(object).expr; name == "type" && made.is("call")) {
        const auto call = readCall(made);
        if (call.callee.name == "torch.device")
            return {subjectOf(call.arguments.get(0, "device")).fact};
    }
    return {};
}

Subject torchSubject(const python::Value& value)
{
    if (value.name.ends_with(".GPU_TYPE"))
        return {fact::gpu};
    return value.expr.is("attribute") ? attributeSubject(value.expr) : Subject{};
}

/// `dtype.is_floating_point` and `dtype.is_complex`.
std::optional<Condition> dtypeCheck(const Expr& attribute)
{
    const auto name = attribute.node->textOf("attribute");
    if ((name != "is_floating_point" && name != "is_complex")
        || subjectOf(attribute.child("object")).fact != fact::dtype)
        return std::nullopt;
    const auto complex = Condition::is(fact::dtype, {"complex32", "complex64", "complex128"});
    const auto floating = Condition::is(fact::dtype, {"float16", "bfloat16", "float32", "float64"});
    const auto whole =
        Condition::is(fact::dtype, {"bool", "uint8", "int8", "int16", "int32", "int64"});
    return name == "is_complex" ? complex : floating || (!complex && !whole && undecided());
}

/// For a flag or a function that tells which accelerator the machine has, or which compiler wraps
/// the tests.
std::optional<Condition> machineCheck(std::string_view name)
{
    static const std::map<std::string_view, std::vector<std::string>> checks{
        {"TEST_WITH_ROCM", {"rocm"}},
        {"torch.version.hip", {"rocm"}},
        {"TEST_CUDA", {"cuda", "rocm"}},
        {"torch.cuda.is_available", {"cuda", "rocm"}},
        {"TEST_XPU", {"xpu"}},
        {"torch.xpu.is_available", {"xpu"}},
        {"TEST_HPU", {"hpu"}},
        {"TEST_MPS", {"mps"}},
        {"torch.backends.mps.is_available", {"mps"}}};
    const auto flag = name.starts_with("torch.testing.") ? afterLast(name, '.') : name;
    if (flag == "TEST_WITH_TORCHDYNAMO")
        return underDynamo();
    if (flag == "TEST_WITH_TORCHINDUCTOR")
        return Condition::is(fact::mode, {"inductor"});
    const auto found = checks.find(flag);
    if (found == checks.end())
        return std::nullopt;
    return Condition::is(fact::machine, found->second);
}

/// The helpers of torch/testing/_internal/common_dtype.py. Each also has an `_and` form.
std::string_view dtypesOfFamily(std::string_view functionName)
{
    static const auto families = [] {
        const std::string floating = "float32 float64 ";
        const std::string integral = "uint8 int8 int16 int32 int64 ";
        const std::string complex = "complex64 complex128 ";
        return std::map<std::string_view, std::string>{
            {"floating_types", floating},
            {"floating_types_and_half", floating + "float16"},
            {"floating_and_complex_types", floating + complex},
            {"integral_types", integral},
            {"complex_types", complex},
            {"all_types", floating + integral},
            {"all_types_and_half", floating + integral + "float16"},
            {"all_types_and_complex", floating + integral + complex}};
    }();
    if (functionName.ends_with("_and"))
        functionName.remove_suffix(4);
    const auto found = families.find(functionName);
    return found == families.end() ? std::string_view() : found->second;
}

bool namesOperatorByVariable(const Expr& entry)
{
    const auto call = readCall(entry);
    const Expr name = call.arguments.get(0, "op_name");
    return (call.calleeName() == "xfail" || call.calleeName() == "skip") && name
           && !python::isString(*name.node) && !call.callee.name.starts_with("unittest");
}

} // namespace

extern const PythonVocabulary pytorchVocabulary{
    .libraryPrefix = "torch.",
    .dtypeModule = "torch",
    .deviceClass = "torch.device",
    .gpuVariable = "gpu_type",
    .devicesWithoutIndex = {"cpu", "meta"},
    .isNeverRead = isTorchProper,
    .subjectOf = torchSubject,
    .conditionOfName = machineCheck,
    .conditionOfAttribute = dtypeCheck,
    .dtypeFamily = dtypesOfFamily,
    .isEntryOfVariable = namesOperatorByVariable,
};

} // namespace crosshatch
