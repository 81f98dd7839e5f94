#pragma once

#include <cstdint>
#include <span>

namespace crosshatch {

/// The version of the first release. No earlier one is read.
inline constexpr std::int64_t firstStoreVersion = 3;

/// SQL. The first step makes a store of that version, and each later one the next version. A
/// released step is never edited.
std::span<const char* const> migrations();

} // namespace crosshatch
