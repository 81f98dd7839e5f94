#include "models/domain/origin.h"

#include "models/domain/clock.h"

#include <array>

namespace crosshatch {

std::string CommitInfo::date() const
{
    return dateOf(authoredAt + std::int64_t{offsetMinutes} * 60);
}

std::int64_t CommitInfo::ageInDays(std::int64_t now) const
{
    constexpr std::int64_t secondsPerDay = 86'400;
    return now > authoredAt ? (now - authoredAt) / secondsPerDay : 0;
}

const char* nameOf(Origin::Certainty certainty)
{
    constexpr std::array names{"no-history", "not-committed", "at-or-before", "exact"};
    return names[static_cast<std::size_t>(certainty)];
}

} // namespace crosshatch
