#pragma once

#include <cstdint>
#include <string_view>

namespace crosshatch {

/// Microseconds since 1970 of an ISO 8601 time, taken as UTC if it has no zone. Zero if unreadable.
std::int64_t parseTimestamp(std::string_view text);

/// Milliseconds of a duration such as "0.25", "0,25" or "1,200.5". Zero if unreadable.
std::uint32_t parseSeconds(std::string_view text);

/// Zero for what is negative or no number.
std::uint32_t toMilliseconds(double seconds);

} // namespace crosshatch
