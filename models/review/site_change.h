#pragma once

#include "models/domain/error.h"
#include "models/domain/origin.h"
#include "models/domain/skip_site.h"

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace crosshatch {

/// What a change did to one skip site, as the sources alone show it.
struct SiteChange {
    /// In the order in which a reviewer should look at them.
    enum class Kind : std::uint8_t { LostGuard, Added, Widened, Edited, Narrowed, Removed };

    Kind kind = Kind::Added;
    /// In the base's sources and in the head's. One of them is always there.
    std::optional<SkipSite> before;
    std::optional<SkipSite> after;
    /// "Class.test", or as an entry names them. Empty if they could not be told.
    std::vector<std::string> tests;
    /// Which tests, in words.
    std::string reach;
    /// What else the reader must know, such as where a test went.
    std::string remark;
    std::string reason;
    Origin origin;

    /// The head's, if it has one.
    const SkipSite& site() const { return after ? *after : before.value(); }
    /// "xpu", or "cuda → cuda, xpu", with any dtypes and modes.
    std::string scope() const;
    /// "skips T.test_add on xpu".
    std::string message() const;
};

inline constexpr std::array<std::string_view, 6> siteChangeNames{
    "lost-guard", "skip-added", "skip-widened", "skip-edited", "skip-narrowed", "skip-removed"};

constexpr std::string_view nameOf(SiteChange::Kind kind)
{
    return siteChangeNames[static_cast<std::size_t>(kind)];
}

/// A review of two revisions that needs no results.
struct RevisionReview {
    /// As they were named.
    std::string base;
    std::string head;
    /// Sorted by kind and place.
    std::vector<SiteChange> changes;
    /// What could not be looked at, or was left out, as sentences for the user.
    std::vector<std::string> limits;
    std::vector<Diagnostic> warnings;

    /// "2 skips added, 1 removed."
    std::string verdict() const;
};

} // namespace crosshatch
