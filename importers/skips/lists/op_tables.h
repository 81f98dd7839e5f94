#pragma once

#include "importers/skips/lists/table_writes.h"

namespace crosshatch {

// Each adds what a write puts into its kind of table, and passes over other writes.

/// `inductor_skips[device]` and `inductor_…expected_failures…[device]`.
void readInductorTable(const TableWrite& write, SkipLists& found);
/// The `*XFAILLIST*` and `*SKIPLIST*` of the MPS tests.
void readMpsTable(const TableWrite& write, SkipLists& found);
/// A `DecorateInfo` that an MPS modifier adds to every operator, or to all outside some set.
void readMpsRule(const python::Spot& spot, SkipLists& found);

} // namespace crosshatch
