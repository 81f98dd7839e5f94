#pragma once

#include <string>
#include <string_view>

namespace crosshatch {

/// Appends the text in quotes. Bytes that are not UTF-8 become U+FFFD.
void appendJsonString(std::string& json, std::string_view text, bool asciiOnly = false);

} // namespace crosshatch
