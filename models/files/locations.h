#pragma once

#include <filesystem>

namespace crosshatch {

/// `named` unless it is empty, else $CROSSHATCH_STORE, else a file in the XDG data folder.
std::filesystem::path storePath(const std::filesystem::path& named);

/// For what can be made again, in the XDG cache folder.
std::filesystem::path cacheFolder();
/// For settings, in the XDG configuration folder.
std::filesystem::path settingsFolder();

} // namespace crosshatch
