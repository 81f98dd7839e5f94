#include "importers/results/text/time_values.h"

#include "models/domain/text.h"

#include <algorithm>
#include <charconv>
#include <chrono>
#include <cmath>

namespace crosshatch {
namespace {

template <typename Number>
Number leadingNumber(std::string_view text)
{
    Number value = 0;
    std::from_chars(text.data(), text.data() + text.size(), value);
    return value;
}

} // namespace

std::int64_t parseTimestamp(std::string_view text)
{
    using namespace std::chrono;
    constexpr std::size_t secondsAt = 17;
    if (text.size() < secondsAt + 2)
        return 0;
    const auto field = [&](std::size_t at, std::size_t size) {
        return leadingNumber<unsigned>(text.substr(std::min(at, text.size()), size));
    };
    const year_month_day date{year(static_cast<int>(field(0, 4))), month(field(5, 2)),
                              day(field(8, 2))};
    if (!date.ok() || date.year() < year(1970))
        return 0;

    const auto zoneAt = std::min(text.find_first_not_of("0123456789.", secondsAt), text.size());
    const auto seconds = leadingNumber<double>(text.substr(secondsAt, zoneAt - secondsAt));
    auto time = sys_days(date).time_since_epoch() + hours(field(11, 2)) + minutes(field(14, 2))
                + microseconds(std::llround(std::min(seconds, 61.0) * 1e6));
    if (const auto zone = text.substr(zoneAt); zone.starts_with('+') || zone.starts_with('-')) {
        const auto offset =
            hours(field(zoneAt + 1, 2)) + minutes(field(zoneAt + (contains(zone, ":") ? 4 : 3), 2));
        time += zone[0] == '+' ? -offset : offset;
    }
    return time.count();
}

std::uint32_t parseSeconds(std::string_view text)
{
    std::string plain;
    if (contains(text, ",")) {
        plain = contains(text, ".") ? joined(split(text, ","), "") : replaced(text, ',', '.');
        text = plain;
    }
    return toMilliseconds(leadingNumber<double>(text));
}

std::uint32_t toMilliseconds(double seconds)
{
    constexpr double longest = 4e6;
    return seconds > 0 ? static_cast<std::uint32_t>(std::llround(std::min(seconds, longest) * 1e3))
                       : 0;
}

} // namespace crosshatch
