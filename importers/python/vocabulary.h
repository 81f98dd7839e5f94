#pragma once

#include "importers/python/names.h"
#include "models/domain/condition.h"
#include "models/suite/first_answer.h"

#include <algorithm>
#include <optional>

namespace crosshatch {

/// The fact that an expression asks for; empty if it is none.
struct Subject {
    std::string fact;
    /// A `device` argument, which may be "cuda:0" where the fact says "cuda".
    bool mayHaveIndex = false;

    explicit operator bool() const { return !fact.empty(); }
};

/// How a suite's Python asks for the current device, machine and dtype.
struct PythonVocabulary {
    /// What the dotted names of the library under test start with, such as "jax.".
    std::string_view libraryPrefix;
    /// The module whose attributes are dtypes, and the class that makes a device of a string.
    std::string_view dtypeModule;
    std::string_view deviceClass;
    /// The variable that holds the machine's GPU, in lower case.
    std::string_view gpuVariable;
    /// Those whose name never comes with a number, as "cuda:0" does.
    std::vector<std::string> devicesWithoutIndex;
    /// Whether a module is of a large library, whose own code never says why a test is skipped.
    bool (*isNeverRead)(std::string_view dottedName) = nullptr;
    /// The same for a library that most suites only use, though it has tests of its own.
    bool (*isReadOnlyByItself)(std::string_view dottedName) = nullptr;
    /// What an imported name or an attribute asks for.
    Subject (*subjectOf)(const python::Value& value) = nullptr;
    /// When a flag is true, or a function returns true. A flag may be named without its module.
    std::optional<Condition> (*conditionOfName)(std::string_view name) = nullptr;
    std::optional<Condition> (*conditionOfAttribute)(const python::Expr& attribute) = nullptr;
    /// The dtypes that a helper returns besides those that it is given, with blanks between them.
    std::string_view (*dtypeFamily)(std::string_view functionName) = nullptr;
    /// Whether a call makes an entry as `xfail(name)` does, and not as `xfail("add")`.
    bool (*isEntryOfVariable)(const python::Expr& call) = nullptr;
};

template <auto question>
auto askVocabularies(const auto&... arguments)
{
    return firstAnswerOf<&Dialect::vocabulary, question>(arguments...);
}

/// Whether any dialect has that name there.
inline bool isInVocabulary(std::string_view PythonVocabulary::*word, std::string_view name)
{
    return !name.empty()
           && std::ranges::count(partsOfDialects<&Dialect::vocabulary>(), name, word) > 0;
}

inline bool startsWithLibraryName(std::string_view code)
{
    return std::ranges::any_of(partsOfDialects<&Dialect::vocabulary>(), [&](const auto* one) {
        return !one->libraryPrefix.empty() && code.starts_with(one->libraryPrefix);
    });
}

} // namespace crosshatch
