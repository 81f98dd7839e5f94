#pragma once

#include <string>
#include <string_view>

namespace crosshatch {

/// Source text without its comments, and without what a formatter would change.
std::string plainCode(std::string_view source);

/// The same text on one line, for a message.
std::string codeOnOneLine(std::string_view source);

} // namespace crosshatch
