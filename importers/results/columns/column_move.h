#pragma once

#include "models/domain/run.h"
#include "models/domain/test_catalog.h"

namespace crosshatch {

/// Renames a column of the run, or merges it into the one that has that name already.
void moveColumn(RunRecords& run, const std::string& from, const std::string& to,
                TestCatalog& catalog);

} // namespace crosshatch
