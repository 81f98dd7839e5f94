#pragma once

#include "app/cli/console.h"
#include "app/cli/options.h"

namespace crosshatch {

enum class ExitStatus : std::uint8_t { Done = 0, FailOnMatched = 1, Failed = 2 };

// Each throws Error for bad input.

ExitStatus importCommand(const Options& options, const Console& console);
ExitStatus runsCommand(const Options& options, const Console& console);
ExitStatus matrixCommand(const Options& options, const Console& console);
ExitStatus diffCommand(const Options& options, const Console& console);
ExitStatus whyCommand(const Options& options, const Console& console);
ExitStatus patchCommand(const Options& options, const Console& console);

// These become the window, and so do not return.

ExitStatus openCommand(const Options& options, const Console& console);
ExitStatus demoCommand(const Options& options, const Console& console);

} // namespace crosshatch
