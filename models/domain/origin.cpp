#include "models/domain/origin.h"

#include <array>
#include <ctime>

namespace crosshatch {

std::string CommitInfo::date() const
{
    const std::time_t local = authoredAt + std::int64_t{offsetMinutes} * 60;
    std::tm parts{};
    std::array<char, 32> text{};
    if (!gmtime_r(&local, &parts))
        return {};
    return {text.data(), std::strftime(text.data(), text.size(), "%F", &parts)};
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
