#pragma once

#include <filesystem>

namespace crosshatch {

/// $CROSSHATCH_STORE, else a file in the XDG data folder.
std::filesystem::path defaultStorePath();

/// Where the built-in example is unpacked, in the XDG cache folder.
std::filesystem::path exampleFolder();

} // namespace crosshatch
