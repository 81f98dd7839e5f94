#pragma once

#include "models/domain/text.h"

#include <string>
#include <string_view>

namespace crosshatch {

/// What stands before the dot in the name of a test's marker. That is its class, but for the tests
/// in cpython/3_13/test_set.py, which have "CPython313-test_set-" before it.
inline std::string markerOwnerOf(std::string_view testFile, std::string_view className)
{
    const auto path = replaced(testFile, '\\', '/');
    const auto folder = beforeLast(path, '/');
    auto version = std::string(afterLast(folder, '/'));
    if (afterLast(beforeLast(folder, '/'), '/') != "cpython")
        return std::string(className);
    std::erase_if(version, [](char c) { return !isDigit(c); });
    return "CPython" + version + "-" + std::string(beforeLast(afterLast(path, '/'), '.')) + "-"
           + std::string(className);
}

} // namespace crosshatch
