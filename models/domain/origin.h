#pragma once

#include <cstdint>
#include <string>

namespace crosshatch {

struct CommitInfo {
    std::string id;
    std::string author;
    std::string subject;
    /// Seconds since 1970, and the author's offset from UTC.
    std::int64_t authoredAt = 0;
    int offsetMinutes = 0;

    /// "2025-01-14", as it was for the author.
    std::string date() const;
};

/// The commit since which a skip site has stood without a break.
struct Origin {
    enum class Certainty : std::uint8_t {
        /// The site is outside the repository.
        NoHistory,
        NotCommitted,
        /// Older history is missing, as in a shallow or partial clone.
        AtOrBefore,
        Exact,
    };

    Certainty certainty = Certainty::NoHistory;
    CommitInfo commit;
};

const char* nameOf(Origin::Certainty certainty);

} // namespace crosshatch
