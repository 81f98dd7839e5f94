#pragma once

#include <string_view>
#include <vector>

namespace crosshatch {

/// As test names spell them.
const std::vector<std::string_view>& allDtypes();

/// "float16" for `half` or `float16`, as test names spell it; empty if `name` is no dtype.
std::string_view canonicalDtype(std::string_view name);

/// "test_add_cpu" for "test_add_cpu_float32". All of a name that ends in no dtype.
std::string_view withoutLastDtype(std::string_view testName);

/// "float8_e5m2" for "_float8_e5m2_int64". Empty unless an underscore and a dtype start the text.
std::string_view leadingDtype(std::string_view tail);

} // namespace crosshatch
