#pragma once

#include <string_view>

namespace crosshatch {

/// "float16" for `half` or `float16`, as test names spell it; empty if `name` is no dtype.
std::string_view canonicalDtype(std::string_view name);

/// "test_add_cpu" for "test_add_cpu_float32". All of a name that ends in no dtype.
std::string_view withoutLastDtype(std::string_view testName);

} // namespace crosshatch
