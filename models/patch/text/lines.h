#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace crosshatch {

/// The line length of Black and ruff.
inline constexpr std::size_t longestLine = 88;

std::uint32_t lineStart(std::string_view text, std::uint32_t at);
/// The start of the next line, or the end of the text.
std::uint32_t lineEnd(std::string_view text, std::uint32_t at);
/// Where the line's break starts, or the end of the text.
std::uint32_t lineBreakAt(std::string_view text, std::uint32_t at);
/// Without its break.
std::string_view lineAround(std::string_view text, std::uint32_t at);
std::uint32_t lineNumberAt(std::string_view text, std::uint32_t at);

/// The white space that starts the line.
std::string indentAt(std::string_view text, std::uint32_t at);
/// One level of the file's indentation.
std::string indentStep(std::string_view text);
/// Only white space comes before it on its line.
bool startsLine(std::string_view text, std::uint32_t at);
/// Only white space or a comment comes after it on its line.
bool endsLine(std::string_view text, std::uint32_t at);

/// Puts `indent` before each line but the first and the empty ones.
std::string indented(std::string_view lines, std::string_view indent);
/// Code as an edit holds it: without carriage returns, and less `indent` on its later lines.
std::string dedented(std::string_view code, std::string_view indent);

/// Where the comment lines directly above that line start, or where it does. Code that was
/// commented out and comments at another indentation head nothing.
std::uint32_t headingStart(std::string_view text, std::uint32_t at);
/// The end of the line, and of any comments that continue it further to the right.
std::uint32_t annotatedLineEnd(std::string_view text, std::uint32_t at, std::size_t indent);

} // namespace crosshatch
