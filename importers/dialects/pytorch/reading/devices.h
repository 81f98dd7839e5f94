#pragma once

#include "models/domain/condition.h"

namespace crosshatch {

/// That a test is generated for a device, for "gpu", or for whichever stands in for "privateuse1".
Condition onDevice(const std::string& device);

} // namespace crosshatch
