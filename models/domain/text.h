#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace crosshatch {

constexpr bool isUpper(char c)
{
    return c >= 'A' && c <= 'Z';
}
constexpr bool isLower(char c)
{
    return c >= 'a' && c <= 'z';
}
constexpr bool isDigit(char c)
{
    return c >= '0' && c <= '9';
}
constexpr bool isAlphanumeric(char c)
{
    return isUpper(c) || isLower(c) || isDigit(c);
}
constexpr bool isSpace(char c)
{
    return c == ' ' || c == '\t' || c == '\n' || c == '\r';
}
constexpr char toLower(char c)
{
    return isUpper(c) ? static_cast<char>(c - 'A' + 'a') : c;
}

/// As `text.find(part, from)`, but far quicker in a long text where the first letter is common.
std::size_t placeOf(std::string_view part, std::string_view text, std::size_t from = 0);

constexpr bool contains(std::string_view text, std::string_view part)
{
    constexpr std::size_t longText = 512;
    return (text.size() < longText ? text.find(part) : placeOf(part, text)) != text.npos;
}

/// Letter case is ASCII's here: test names, devices and keywords are.
std::string lowered(std::string_view text);
std::string uppered(std::string_view text);
bool containsCaseBlind(std::string_view text, std::string_view lowerPart);

std::string_view trimmed(std::string_view text);
std::string_view firstLine(std::string_view text);
/// All of `text` if it has no separator.
std::string_view afterLast(std::string_view text, char separator);
/// Empty if `text` has no separator.
std::string_view beforeLast(std::string_view text, char separator);
std::string replaced(std::string_view text, char from, char to);

/// The non-empty pieces between any of the separators.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);

/// Whether it is one of the words, which are separated by blanks.
bool isWordOf(std::string_view words, std::string_view word);

/// The part of all words that have a partner on the other side, in any order. Zero if none has.
double overlapOf(std::vector<std::string_view> left, std::vector<std::string_view> right);

template <typename Range>
std::string joined(const Range& parts, std::string_view separator)
{
    std::string text;
    bool first = true;
    for (const auto& part : parts) {
        if (!first)
            text += separator;
        text += part;
        first = false;
    }
    return text;
}

/// The lowest `count` hexadecimal digits, in lower case.
std::string hexDigits(char32_t value, int count);

/// "1 cell", "2 cells".
std::string counted(std::size_t count, std::string_view noun);

} // namespace crosshatch
