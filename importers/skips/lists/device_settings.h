#pragma once

#include "importers/skips/lists/table_writes.h"

namespace crosshatch {

/// Adds what a write gives to the `op_overrides`, `test_exclusions`, `op_allowlist` or
/// `unsupported_dtypes` of a device's test base.
void readDeviceSetting(const TableWrite& write, SkipLists& found);

} // namespace crosshatch
