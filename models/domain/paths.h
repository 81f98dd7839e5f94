#pragma once

#include <filesystem>

namespace crosshatch {

/// Absolute, with no "." or ".." and no trailing slash, so that it has a file name.
std::filesystem::path plainAbsolute(const std::filesystem::path& path);

/// Throws an Error that names the path, unless it is a folder.
void requireFolder(const std::filesystem::path& path);

} // namespace crosshatch
