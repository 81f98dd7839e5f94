#pragma once

#include "importers/dialects/pytest/reading/lists/table_writes.h"

namespace crosshatch {

/// The entry of `operator: dtypes`, or of an operator alone.
ListEntry operatorEntry(SiteKind kind, const KeyedValue& keyed, Gate gate);

/// What a table does on its device. If that is empty, it is undecided.
Gate skipOrXfail(bool skips, const std::string& device, ReasonPattern reason);

/// Whether a test's file holds a table, or seems to import it.
bool seesTable(const SkipList& list, const ListedTest& test);

} // namespace crosshatch
