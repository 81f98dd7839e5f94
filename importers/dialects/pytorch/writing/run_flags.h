#pragma once

#include "models/patch/style.h"

namespace crosshatch {

/// Those that are set where the column's tests run.
std::vector<RunFlag> torchFlagsOf(std::string_view column);

/// "dynamo", "inductor", or empty for a column whose name says neither.
std::string_view compileModeOf(std::string_view column);

} // namespace crosshatch
