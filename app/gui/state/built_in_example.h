#pragma once

#include "app/usecases/open_results.h"

namespace crosshatch {

/// Unpacks the example from the program's resources, and asks for it in a store of its own.
OpenRequest exampleRequest();

} // namespace crosshatch
