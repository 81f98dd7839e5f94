#pragma once

#include <string_view>

namespace crosshatch {

/// "float16" for `half` or `float16`, as test names spell it; empty if `name` is no dtype.
std::string_view canonicalDtype(std::string_view name);

} // namespace crosshatch
