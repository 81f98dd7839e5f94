#pragma once

#include "models/suite/failure_wording.h"

namespace crosshatch {

PlacelessTensorFinder placelessTorchTensors(SourceTrees trees);

} // namespace crosshatch
