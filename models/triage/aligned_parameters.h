#pragma once

#include "models/domain/run.h"
#include "models/domain/test_catalog.h"

namespace crosshatch {

/// Two imports may differ in which parameters and suffixes they took for devices: one is of an
/// older release, or knew less. Moves the base's results to where the head has the same reported
/// names.
void alignDeviceParameters(Run& base, const Run& head, TestCatalog& catalog);

} // namespace crosshatch
