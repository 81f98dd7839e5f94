#pragma once

#include "models/suite/placeless_tensors.h"

namespace crosshatch {

PlacelessTensorFinder placelessTorchTensors(SourceTrees trees);

} // namespace crosshatch
