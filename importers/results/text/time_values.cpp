#include "importers/results/text/time_values.h"

#include "models/domain/text.h"

#include <algorithm>
#include <charconv>
#include <chrono>
#include <cmath>
#include <ctime>

namespace crosshatch {

std::int64_t parseTimestamp(std::string_view text)
{
    using namespace std::chrono;
    const auto plain = replaced(replaced(text.substr(0, 64), 'T', ' '), '/', '-');
    std::tm parts{};
    const char* rest = strptime(plain.c_str(), "%F %R:", &parts);
    const auto date = year(parts.tm_year + 1900) / (parts.tm_mon + 1) / parts.tm_mday;
    if (rest == nullptr || !date.ok() || date.year() < year(1970))
        return 0;
    double second = 0;
    rest = std::from_chars(rest, plain.data() + plain.size(), second).ptr;
    strptime(rest, "%z", &parts);
    const auto time =
        sys_days(date) + hours(parts.tm_hour) + minutes(parts.tm_min) - seconds(parts.tm_gmtoff);
    return microseconds(time.time_since_epoch()).count()
           + std::llround(std::fmin(std::fmax(second, 0), 61) * 1e6);
}

std::uint32_t parseSeconds(std::string_view text)
{
    // As nearly all runners write it, and several times as fast as the general way.
    if (text.size() == 5 && text[1] == '.' && std::ranges::count_if(text, isDigit) == 4)
        return ((text[0] * 10U + text[2]) * 10U + text[3]) * 10U + text[4] - '0' * 1111U;
    std::string plain;
    if (contains(text, ",")) {
        plain = contains(text, ".") ? joined(split(text, ","), "") : replaced(text, ',', '.');
        text = plain;
    }
    double seconds = 0;
    std::from_chars(text.data(), text.data() + text.size(), seconds);
    return toMilliseconds(seconds);
}

std::uint32_t toMilliseconds(double seconds)
{
    constexpr double longest = 4e6;
    return seconds > 0 ? static_cast<std::uint32_t>(std::llround(std::min(seconds, longest) * 1e3))
                       : 0;
}

} // namespace crosshatch
