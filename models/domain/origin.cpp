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
    switch (certainty) {
    case Origin::Certainty::NoHistory:
        return "no-history";
    case Origin::Certainty::NotCommitted:
        return "not-committed";
    case Origin::Certainty::AtOrBefore:
        return "at-or-before";
    case Origin::Certainty::Exact:
        return "exact";
    }
    return "";
}

} // namespace crosshatch
