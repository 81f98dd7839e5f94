#pragma once

#include "importers/dialects/pytest/reading/lists/table_writes.h"

namespace crosshatch {

/// The list of names under one key of a table. Each entry's site is a copy of `pattern`.
SkipList namesUnder(const ListRules& rules, const TableWrite& write, const KeyedValue& keyed,
                    const SkipSite& pattern, SkipLists& found);

} // namespace crosshatch
