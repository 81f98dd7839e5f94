#pragma once

#include <string>
#include <string_view>

namespace crosshatch {

/// The hunks of a unified diff, as `git diff` writes them. The texts may be in any encoding.
std::string hunksBetween(std::string_view before, std::string_view after);

/// The id that git gives a file with these bytes.
std::string blobIdOf(std::string_view bytes);

} // namespace crosshatch
