#pragma once

#include "importers/results/rows/name_form_table.h"
#include "models/domain/attempt.h"
#include "models/domain/test_catalog.h"

#include <span>

namespace crosshatch {

/// Moves the tests that were copied into a class for one device to the row that all copies share.
void shareRowsOfCopies(std::span<Attempt> attempts, TestCatalog& catalog, NameFormTable& nameForms);

} // namespace crosshatch
