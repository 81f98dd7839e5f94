#pragma once

#include "models/domain/run.h"
#include "models/domain/test_catalog.h"

namespace crosshatch {

/// Two imports may differ in which parts of a name they took for a device: one is of an older
/// release, or knew less. Moves the base's results to where the head has the same reported names.
void alignRows(Run& base, const Run& head, TestCatalog& catalog);

} // namespace crosshatch
