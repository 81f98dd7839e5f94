#pragma once

#include <string>
#include <string_view>

namespace crosshatch {

/// Why the text is no JSON. Empty if it is.
std::string jsonFaultIn(std::string_view text);

} // namespace crosshatch
