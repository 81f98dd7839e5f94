#pragma once

#include <cstdint>
#include <string>

namespace crosshatch {

/// Seconds since 1970.
std::int64_t secondsNow();

/// "2025-01-14", in UTC, for seconds since 1970. Empty if no calendar holds it.
std::string dateOf(std::int64_t seconds);

} // namespace crosshatch
