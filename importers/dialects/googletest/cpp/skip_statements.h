#pragma once

#include "importers/dialects/googletest/cpp/cpp_syntax.h"
#include "models/domain/reason_pattern.h"

#include <map>

namespace crosshatch::googletest {

/// What `GTEST_SKIP` does, or a macro that leads to it.
struct SkipMacro {
    ReasonPattern reason{""};
    bool isConditional = false;
    /// Nothing else would be lost with it.
    bool onlySkips = true;
};

using SkipMacros = std::map<std::string, SkipMacro, std::less<>>;

/// A use of such a macro. Its texts point into the file.
struct SkipStatement : SkipMacro {
    Location location;
    std::string_view macro;
    /// The condition of the `if` around it, without its brackets.
    std::string_view guard;
    /// What goes with it: itself, or an `if` that does nothing else.
    Location cut;
    /// A block must take the place of that.
    bool needsBlock = false;
};

SkipMacros builtInSkipMacros();
/// Adds the definitions that use one of `macros`.
void addSkipMacros(std::span<const Define> defines, SkipMacros& macros);
bool mentionsAny(std::string_view source, const SkipMacros& macros);

std::vector<SkipStatement> skipStatementsIn(const CppSyntax& syntax, const SkipMacros& macros);

} // namespace crosshatch::googletest
