#pragma once

#include "importers/results/rows/name_form_table.h"
#include "models/domain/run.h"
#include "models/domain/test_catalog.h"

namespace crosshatch {

/// With their facts.
void dropEmptyColumns(RunRecords& run);

/// Does all that depends on which results share a column.
void settleColumns(RunRecords& run, TestCatalog& catalog, NameFormTable& nameForms);

/// Says of each column what the reports behind its verdicts cannot tell. It must be sorted.
void updateCaveats(RunRecords& run);

} // namespace crosshatch
