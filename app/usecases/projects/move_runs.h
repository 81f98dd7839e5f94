#pragma once

#include "models/domain/run.h"
#include "models/domain/test_catalog.h"

#include <stop_token>

namespace crosshatch {

class Store;

/// In the caller's transaction. The notes that the runs show go with them, and also stay if their
/// old project keeps other runs. Returns how many the project gained.
std::size_t moveRuns(const Store& store, const TestCatalog& catalog, std::span<const RunInfo> runs,
                     const std::string& project, ProjectBasis basis, const std::stop_token& stop);

/// In the caller's transaction. Its runs, all its notes and its repositories go to `to`.
void moveProject(const Store& store, const std::string& from, const std::string& to);

} // namespace crosshatch
