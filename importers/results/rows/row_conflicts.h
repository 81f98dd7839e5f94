#pragma once

#include "importers/results/rows/name_form_table.h"
#include "models/domain/attempt.h"
#include "models/domain/test_catalog.h"

namespace crosshatch {

/// Keeps the order of each test's attempts.
void sortByTest(std::vector<Attempt>& attempts);

/// Taking the device out must never put two tests into one cell, as it would for a CUDA job that
/// also ran the CPU classes. Gives such tests rows under their full names, and sorts by test.
void separateConflictingRows(std::string_view column, std::vector<Attempt>& attempts,
                             TestCatalog& catalog, NameFormTable& nameForms);

} // namespace crosshatch
