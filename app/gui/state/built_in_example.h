#pragma once

#include "app/usecases/example.h"

namespace crosshatch {

/// Unpacks it from the program's resources.
Example builtInExample();

} // namespace crosshatch
