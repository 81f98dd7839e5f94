#pragma once

#include <string_view>

namespace crosshatch {

/// The size of the mark that Windows programs put before UTF-8, or zero if the text has none.
constexpr std::size_t byteOrderMarkSize(std::string_view text)
{
    return text.starts_with("\uFEFF") ? 3 : 0;
}

} // namespace crosshatch
