#pragma once

#include <string>
#include <string_view>

namespace crosshatch {

/// One line in which no character can drive a terminal.
std::string printable(std::string_view text);
/// The same for each line of a text, less its empty ones. Tabs become spaces.
std::string printableLines(std::string_view text);

/// With an ellipsis in place of what does not fit.
std::string shortened(std::string_view text, std::size_t mostBytes);

} // namespace crosshatch
