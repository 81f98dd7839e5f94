#pragma once

#include <filesystem>
#include <string_view>

namespace crosshatch {

/// Makes a new repository, with a working tree, from what `git format-patch --stdout` wrote. The
/// same series always gives the same commit ids.
void buildRepository(const std::filesystem::path& folder, std::string_view series);

} // namespace crosshatch
