#pragma once

#include <string>

namespace crosshatch {

/// Takes a path from the top of the checkout.
std::string sourcePath(const std::string& path);
/// Takes a path from the top of the build folder.
std::string builtPath(const std::string& path);
std::string cmakeProgram();

} // namespace crosshatch
