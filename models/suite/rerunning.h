#pragma once

#include "models/domain/run.h"

#include <optional>

namespace crosshatch {

/// How a shell runs one test. Tests with one `command` share a line.
struct RerunTarget {
    std::string command;
    /// Not yet quoted.
    std::string argument;
    /// What stands before the first argument of a line, and before each later one.
    std::string_view opening = " ";
    std::string_view separator = " ";
};

/// How a suite's tests are run again.
struct Rerunning {
    /// The variables that make a machine run the column's tests, as "NAME=value " each.
    std::string (*environment)(std::string_view column, const NameForm& nameForm) = nullptr;
    /// The folder, with its slash, that the run's reported paths start from; empty for the top.
    std::string_view (*startingFolder)(const RunTexts& run) = nullptr;
    /// Nothing for a test of another runner. `path` is its file from the top.
    std::optional<RerunTarget> (*target)(const std::string& path, const NameForm& nameForm,
                                         std::string_view name) = nullptr;
};

/// As one word of a POSIX shell.
std::string shellWord(std::string_view text);

} // namespace crosshatch
