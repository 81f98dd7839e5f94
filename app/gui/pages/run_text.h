#pragma once

#include "app/usecases/open_results.h"
#include "models/items/record_model.h"

namespace crosshatch {

/// In the order given.
RecordTable runRecords(std::span<const RunInfo> runs);
RecordTable recentRecords(std::span<const OpenRequest> requests);
/// What became which column and why, the warnings of its imports, its lists and its jobs.
QString describeRun(const RunInfo& run, const RunFacts& facts);

} // namespace crosshatch
