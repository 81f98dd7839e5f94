#pragma once

#include "models/domain/run.h"

namespace crosshatch {

class Database;

/// In the caller's transaction. The names of tests go with the last run.
void removeRuns(const Database& database, std::span<const RunInfo> runs);

/// Gives unused pages back to the file system. It needs room for two copies of what is left.
void compactStore(const Database& database);

} // namespace crosshatch
