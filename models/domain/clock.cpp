#include "models/domain/clock.h"

#include <array>
#include <chrono>
#include <ctime>

namespace crosshatch {

std::int64_t secondsNow()
{
    return std::chrono::system_clock::to_time_t(std::chrono::system_clock::now());
}

std::string dateOf(std::int64_t seconds)
{
    const std::time_t time = seconds;
    std::tm parts{};
    std::array<char, 32> text{};
    if (!gmtime_r(&time, &parts))
        return {};
    return {text.data(), std::strftime(text.data(), text.size(), "%F", &parts)};
}

} // namespace crosshatch
