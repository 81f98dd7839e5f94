#pragma once

#include <string>
#include <string_view>

namespace crosshatch {

/// One line in which no character can drive a terminal.
std::string printable(std::string_view text);

} // namespace crosshatch
