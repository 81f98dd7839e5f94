#pragma once

#include <span>

namespace crosshatch {

/// SQL. Step N takes a store from version N to N + 1, and a released step is never edited.
std::span<const char* const> migrations();

} // namespace crosshatch
