#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace crosshatch::googletest {

bool isCppFile(std::string_view path);
/// Only these are searched, so that the rest of a large repository costs nothing.
bool isCppTestFile(std::string_view path);

/// A test as GoogleTest names it: "Prefix/Suite/1" and "Test/cuda".
struct CaseName {
    std::string_view suite;
    std::string_view test;

    /// As a filter has it.
    std::string whole() const { return std::string(suite).append(".").append(test); }
    bool isDisabled() const;
};

/// From GoogleTest's own XML, or from a runner that reports "Suite.Test", as CTest and pytest-cpp
/// do. Nothing for what cannot be such a name.
std::optional<CaseName> caseNameOf(std::string_view file, std::string_view className,
                                   std::string_view name);

} // namespace crosshatch::googletest
