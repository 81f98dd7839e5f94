#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

// The compiler that wraps each test: "inductor", "aot_eager", "dynamo", or "eager" for none.
// Each function gives an empty name if its evidence does not tell.

namespace crosshatch {

/// A job called `inductor` or `dynamo_core` tests that compiler, and wraps few of its files or
/// none.
std::string_view modeOfColumn(std::string_view column);
/// The same, but an `inductor` job is taken to wrap the files that are not inductor's own.
std::string_view compileModeOf(std::string_view column, std::string_view file);
/// By the `PYTORCH_TEST_WITH_*` that the recorder saw.
std::string_view modeOfSwitches(const std::map<std::string, std::string>& flags);
/// A failure ends in the command that repeats it, and a marker's message holds its folder.
std::string_view modeOfMessage(std::string_view message);

/// The variable that turns it on.
std::string switchOfMode(std::string_view mode);

/// What the switches add to the name of a column: the compiler, else "crossref", else nothing.
std::vector<std::string> variantsOfSwitches(const std::map<std::string, std::string>& flags);

} // namespace crosshatch
