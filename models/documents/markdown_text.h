#pragma once

#include <string>
#include <string_view>

namespace crosshatch {

// Each gives one line that GitHub shows as it is: no markup, link, mention or emoji comes alive.

std::string markdownWords(std::string_view text);
std::string markdownCode(std::string_view text);
/// Makes either safe between the bars of a table.
std::string markdownCell(std::string_view markdown);

/// One more backtick than the text has in a row, and at least `least`.
std::string fenceFor(std::string_view text, std::size_t least);

} // namespace crosshatch
