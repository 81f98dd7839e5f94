#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace crosshatch {

/// A pull request or an issue.
struct Link {
    enum class Kind : std::uint8_t { PullRequest, Issue };

    Kind kind = Kind::Issue;
    /// "#123", or "owner/name#123" for another project's.
    std::string label;
    /// Starts with http:// or https://. Empty if the repository has no remote to tell it.
    std::string url;

    bool operator==(const Link&) const = default;
};

struct CommitInfo {
    std::string id;
    std::string author;
    std::string subject;
    /// Seconds since 1970, and the author's offset from UTC.
    std::int64_t authoredAt = 0;
    int offsetMinutes = 0;
    /// Its page, if the repository has a remote to tell it.
    std::string url;
    /// Those that its message names; its own pull request first.
    std::vector<Link> links;

    /// "2025-01-14", as it was for the author.
    std::string date() const;
    /// Whole days from then to `now`, in seconds since 1970.
    std::int64_t ageInDays(std::int64_t now) const;
};

/// A commit that changed the condition, devices or dtypes of a site.
struct ScopeChange {
    CommitInfo commit;
    /// The site's source on each side.
    std::string before;
    std::string after;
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
    /// Where the site stood in that commit.
    std::string path;
    std::uint32_t line = 0;
    /// Since then, the newest first. One that is not committed yet has an empty id.
    std::vector<ScopeChange> scopeChanges;
};

const char* nameOf(Origin::Certainty certainty);

} // namespace crosshatch
