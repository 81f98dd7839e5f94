#pragma once

#include "importers/skips/lists/table_writes.h"

namespace crosshatch {

// Each adds what a write puts into its kind of table, and passes over other writes.

/// torch-xpu-ops' `skip_dict`: test files, each with parts of names for `pytest -k`.
void readDeselectTable(const TableWrite& write, SkipLists& found);
/// xla's `DISABLED_TORCH_TESTS_*`: generated classes, each with names.
void readXlaTable(const TableWrite& write, SkipLists& found);
/// A dict of `TestFailure`s.
void readFailureTable(const TableWrite& write, SkipLists& found);

/// Nothing unless the value of the pair is a `TestFailure`.
std::optional<ListEntry> testFailureEntry(const KeyedValue& pair);

} // namespace crosshatch
