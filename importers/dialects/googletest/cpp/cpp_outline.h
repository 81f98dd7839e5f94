#pragma once

#include "importers/dialects/googletest/cpp/skip_statements.h"

namespace crosshatch::googletest {

inline constexpr std::string_view disabledPrefix = "DISABLED_";

/// A test or a function.
struct Definition {
    /// Its suite or class, and its name. Those of a test are as plainName() gives them.
    std::string_view owner;
    std::string_view name;
    Location location;
    /// These are set for a test alone: TEST_F or its like, and that macro's arguments.
    std::string_view macro;
    std::string_view writtenOwner;
    std::string_view writtenName;
};

/// A word that starts with DISABLED_ and names tests.
struct Disabling {
    enum class Scope : std::uint8_t { Test, Suite, Instantiation };

    Scope scope = Scope::Test;
    Location location;
    std::string_view suite;
    /// That of the test or the instantiation.
    std::string_view name;
    /// Where the test's macro starts.
    std::uint32_t testBegin = 0;
    /// A macro decides whether the name gets the prefix.
    bool isConditional = false;
};

/// What a C++ file says of tests. Its texts point into the file, and its lists are in that order.
struct CppOutline {
    std::shared_ptr<const SourceFile> file;
    std::vector<Definition> tests;
    std::vector<Definition> functions;
    /// For each class or alias, the words that name its bases.
    std::map<std::string_view, std::vector<std::string_view>> bases;
    std::vector<SkipStatement> skips;
    std::vector<Disabling> disablings;

    /// The test, else the innermost function. Null if there is none.
    const Definition* definitionAround(std::uint32_t offset) const;
};

CppOutline outlineOf(std::shared_ptr<const SourceFile> file, const SkipMacros& macros);

/// "Add" for DISABLED_Add, MAYBE_Add and DISABLED_ON_GPU(Add).
std::string_view plainName(std::string_view written);
/// TEST and its like, or a project's wrapper of one.
bool isTestMacro(std::string_view word);

} // namespace crosshatch::googletest
