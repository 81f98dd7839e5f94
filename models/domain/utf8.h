#pragma once

#include <string>
#include <string_view>

namespace crosshatch {

struct CodePoint {
    char32_t value = 0;
    /// Bytes taken; zero if the text does not start with valid UTF-8.
    std::size_t length = 0;
};

CodePoint firstCodePoint(std::string_view text);
void appendUtf8(std::string& text, char32_t codePoint);

/// The nearest offset at or before `at` that does not split a character.
std::size_t characterStart(std::string_view text, std::size_t at);

inline constexpr std::string_view cutMark = "\n[... cut ...]\n";

/// The head and tail of an overlong text, with cutMark between them.
std::string capped(std::string_view text, std::size_t maximumBytes);

} // namespace crosshatch
