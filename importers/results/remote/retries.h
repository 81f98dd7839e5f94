#pragma once

#include <chrono>
#include <cstdint>
#include <optional>

namespace crosshatch::remote {

struct Reply;

struct RetryPolicy {
    int tries = 5;
    /// Doubled after each try.
    std::chrono::milliseconds firstPause{1000};
    /// A server that asks for more is not waited for.
    std::chrono::seconds longestPause{120};
    /// For a secondary rate limit that names no time. Doubled each time that it is met.
    std::chrono::milliseconds firstLimitPause{60'000};
};

/// What Retry-After or a used-up rate limit asks for. `now` is in seconds since 1970, and counts
/// only if the reply has no date.
std::optional<std::chrono::seconds> askedPause(const Reply& reply, std::int64_t now);

/// GitHub's limit on bursts. It may come with requests remaining and with no Retry-After.
bool isSecondaryLimit(const Reply& reply);

/// Whether the same request may fare better later.
bool isPassingFault(const Reply& reply);

} // namespace crosshatch::remote
