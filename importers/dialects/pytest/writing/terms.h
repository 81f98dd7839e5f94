#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace crosshatch {

/// That an expression has one of some values.
struct Term {
    enum class Kind : std::uint8_t { Equals, StartsWith, Holds };

    std::string expression;
    std::vector<std::string> values;
    Kind kind = Kind::Equals;

    static Term holding(std::string condition) { return {std::move(condition), {}, Kind::Holds}; }

    std::string text() const;
    std::string negated() const;
    auto operator<=>(const Term&) const = default;
};

/// All of them must hold.
using Terms = std::vector<Term>;

/// Joins those that differ in one term only, which leaves exactly the same cases.
std::vector<Terms> mergeAlternatives(std::vector<Terms> alternatives);
/// On one line if that takes at most `room` columns. It must stand inside brackets.
std::string conjunctionText(const Terms& terms, std::size_t room, const std::string& step);
/// That none of the alternatives holds, as an operand of `and`. A long one takes several lines.
std::string exclusionText(const std::vector<Terms>& alternatives, const std::string& step);

} // namespace crosshatch
