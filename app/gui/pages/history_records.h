#pragma once

#include "models/items/record_model.h"
#include "models/triage/cell_history.h"

namespace crosshatch {

/// When the cell went red, how flaky it is, and what the imported lists know of it.
QString historySummary(const CellHistory& history);
/// The runs, newest first, with the commits under suspicion in their place among them.
RecordTable historyRecords(const CellHistory& history);

} // namespace crosshatch
