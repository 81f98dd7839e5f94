#pragma once

#include "models/patch/style.h"

namespace crosshatch {

/// Those that are set where the column's job runs that file.
std::vector<RunFlag> torchFlagsOf(std::string_view column, std::string_view file);

} // namespace crosshatch
