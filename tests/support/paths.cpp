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

std::string pythonProgram()
{
    return PYTHON_PROGRAM;
}

std::string plainPathSetting()
{
    const auto python = pythonProgram();
    return "PATH=" + python.substr(0, python.rfind('/')) + ":/usr/bin:/bin";
}

} // namespace crosshatch
