#include "models/domain/dtype.h"

#include "models/domain/text.h"

#include <map>

namespace crosshatch {

const std::vector<std::string_view>& allDtypes()
{
    static const auto all =
        split("bool int8 int16 int32 int64 uint8 uint16 uint32 uint64 float16 float32 float64 "
              "bfloat16 complex32 complex64 complex128 bcomplex32 float8_e4m3fn float8_e4m3fnuz "
              "float8_e5m2 float8_e5m2fnuz float8_e8m0fnu float4_e2m1fn_x2 qint8 qint32 quint8 "
              "quint4x2 quint2x4",
              " ");
    return all;
}

std::string_view canonicalDtype(std::string_view name)
{
    static const auto canonical = [] {
        std::map<std::string_view, std::string_view> names{
            {"half", "float16"},    {"float", "float32"},    {"double", "float64"},
            {"short", "int16"},     {"int", "int32"},        {"long", "int64"},
            {"chalf", "complex32"}, {"cfloat", "complex64"}, {"cdouble", "complex128"}};
        for (const auto dtype : allDtypes())
            names.emplace(dtype, dtype);
        return names;
    }();
    const auto found = canonical.find(name);
    return found == canonical.end() ? std::string_view() : found->second;
}

std::string_view withoutLastDtype(std::string_view testName)
{
    // The longest, such as float4_e2m1fn_x2, have three words.
    auto at = testName.size();
    for (int words = 0; words < 3 && at > 0; ++words) {
        at = testName.rfind('_', at - 1);
        if (at == std::string_view::npos)
            break;
        if (const auto dtype = testName.substr(at + 1);
            !dtype.empty() && canonicalDtype(dtype) == dtype)
            return testName.substr(0, at);
    }
    return testName;
}

std::string_view leadingDtype(std::string_view tail)
{
    auto name = tail.substr(tail.starts_with('_') ? 1 : tail.size());
    while (!name.empty() && canonicalDtype(name) != name)
        name = beforeLast(name, '_');
    return name;
}

} // namespace crosshatch
