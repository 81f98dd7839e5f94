#pragma once

#include <string>

namespace crosshatch {

/// Takes a path from the top of the checkout.
std::string sourcePath(const std::string& path);
/// Takes a path from the top of the build folder.
std::string builtPath(const std::string& path);
std::string cmakeProgram();
/// It has pytest.
std::string pythonProgram();
/// "PATH=...", with that Python and the system's tools alone.
std::string plainPathSetting();

} // namespace crosshatch
