#include "tests/support/paths.h"

namespace crosshatch {

std::string sourcePath(const std::string& path)
{
    return SOURCE_FOLDER "/" + path;
}

std::string builtPath(const std::string& path)
{
    return BUILD_FOLDER "/" + path;
}

std::string cmakeProgram()
{
    return CMAKE_PROGRAM;
}

} // namespace crosshatch
