#pragma once

#include "app/cli/console.h"

#include <vector>

namespace crosshatch {

/// Returns the exit status. `arguments` are those after the program's name.
int runCommandLine(std::vector<std::string> arguments, const Console& console);

} // namespace crosshatch
