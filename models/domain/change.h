#pragma once

#include "models/domain/outcome.h"

namespace crosshatch {

enum class Change : std::uint8_t {
    None,
    Regression,
    NewFailure,
    NoBaseline,
    StillFailing,
    Fixed,
    Muted,
    Unmuted,
    StaleXFail,
    Flaky,
    Added,
    Vanished,
    NotReported,
};

inline constexpr std::array<std::string_view, 13> changeNames{
    "none",    "regression",  "new-failure", "no-baseline", "still-failing", "fixed",       "muted",
    "unmuted", "stale-xfail", "flaky",       "added",       "vanished",      "not-reported"};

using ChangeCounts = Counts<Change, changeNames.size()>;

constexpr std::string_view nameOf(Change change)
{
    return changeNames[static_cast<std::size_t>(change)];
}

constexpr bool isNewlyBroken(Change change)
{
    return change == Change::Regression || change == Change::NewFailure;
}

/// Never NotReported or NoBaseline: those take the reports, not only the outcomes.
constexpr Change classify(Outcome before, Outcome after)
{
    switch (after) {
    case Outcome::Absent:
        return before == Outcome::Absent ? Change::None : Change::Vanished;
    case Outcome::Fail:
    case Outcome::Error:
        if (isRed(before))
            return Change::StillFailing;
        return isGreen(before) ? Change::Regression : Change::NewFailure;
    case Outcome::XPass:
        return before == Outcome::XPass ? Change::None : Change::StaleXFail;
    case Outcome::Skip:
    case Outcome::XFail:
        if (before == after)
            return Change::None;
        if (before == Outcome::Absent)
            return Change::Added;
        // Silencing a failing test turns CI green without fixing anything.
        return before == Outcome::Skip ? Change::Unmuted : Change::Muted;
    case Outcome::Pass:
    case Outcome::Flaky:
        if (before == Outcome::Absent)
            return Change::Added;
        if (before == Outcome::Skip)
            return Change::Unmuted;
        if (!isGreen(before))
            return Change::Fixed;
        return before == Outcome::Pass && after == Outcome::Flaky ? Change::Flaky : Change::None;
    }
    return Change::None;
}

} // namespace crosshatch
