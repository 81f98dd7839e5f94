#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace crosshatch {

/// Stores hold these numbers: append, never renumber.
enum class Outcome : std::uint8_t { Absent, Pass, Fail, Error, Skip, XFail, XPass, Flaky };

inline constexpr std::array<std::string_view, 8> outcomeNames{"absent", "pass",  "fail",  "error",
                                                              "skip",   "xfail", "xpass", "flaky"};

inline constexpr std::array reportedOutcomes{Outcome::Pass, Outcome::Fail,  Outcome::Error,
                                             Outcome::Skip, Outcome::XFail, Outcome::XPass,
                                             Outcome::Flaky};

constexpr std::string_view nameOf(Outcome outcome)
{
    return outcomeNames[static_cast<std::size_t>(outcome)];
}

constexpr bool isRed(Outcome outcome)
{
    return outcome == Outcome::Fail || outcome == Outcome::Error;
}

constexpr bool isGreen(Outcome outcome)
{
    return outcome == Outcome::Pass || outcome == Outcome::Flaky;
}

/// Whether a skip site in the sources is behind this outcome.
constexpr bool hasCause(Outcome outcome)
{
    return outcome == Outcome::Skip || outcome == Outcome::XFail || outcome == Outcome::XPass;
}

/// Of several parts of one result, the most severe is the result.
constexpr int severity(Outcome outcome)
{
    switch (outcome) {
    case Outcome::Absent:
        return 0;
    case Outcome::Pass:
        return 1;
    case Outcome::Flaky:
        return 2;
    case Outcome::XFail:
        return 3;
    case Outcome::Skip:
        return 4;
    case Outcome::XPass:
        return 5;
    case Outcome::Error:
        return 6;
    case Outcome::Fail:
        return 7;
    }
    return 0;
}

/// A number for each value of an enumeration.
template <typename Enum, std::size_t Size>
struct Counts {
    std::array<std::size_t, Size> values{};

    std::size_t& operator[](Enum key) { return values[static_cast<std::size_t>(key)]; }
    std::size_t operator[](Enum key) const { return values[static_cast<std::size_t>(key)]; }
    bool operator==(const Counts&) const = default;
};

using OutcomeCounts = Counts<Outcome, outcomeNames.size()>;

template <typename Enum, std::size_t Size>
constexpr std::optional<Enum> fromName(const std::array<std::string_view, Size>& names,
                                       std::string_view name)
{
    for (std::size_t at = 0; at < Size; ++at) {
        if (names[at] == name)
            return static_cast<Enum>(at);
    }
    return std::nullopt;
}

} // namespace crosshatch
