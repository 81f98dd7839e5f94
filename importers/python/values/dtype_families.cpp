#include "importers/python/values/dtype_families.h"

#include "importers/python/calls.h"
#include "importers/python/values/conditions.h"
#include "models/domain/text.h"

namespace crosshatch {
namespace {

/// The helpers of torch/testing/_internal/common_dtype.py. Each also has an `_and` form.
const std::string* membersOf(std::string_view functionName)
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
    return found == families.end() ? nullptr : &found->second;
}

} // namespace

bool addDtypeFamily(const python::Expr& expr, std::vector<std::string>& dtypes)
{
    if (!expr.is("call"))
        return false;
    const auto call = readCall(expr);
    const std::string* members = membersOf(call.calleeName());
    if (!members)
        return false;
    for (const auto member : split(*members, " "))
        dtypes.emplace_back(member);
    bool complete = !call.arguments.incomplete;
    for (const python::Expr& argument : call.arguments.positional) {
        if (const auto dtype = constantOf(argument))
            dtypes.push_back(*dtype);
        else
            complete = false;
    }
    return complete;
}

bool isDtypeFamily(std::string_view functionName)
{
    return membersOf(functionName) != nullptr;
}

} // namespace crosshatch
