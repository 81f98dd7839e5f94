#pragma once

#include "importers/results/rows/name_form_table.h"
#include "models/domain/run.h"
#include "models/domain/test_catalog.h"

namespace crosshatch {

/// Gives each test job that ended badly an `error` cell of its own, unless its tests show why. Such
/// a job is one with a report of job-line evidence. The cells are made anew each time, so a job and
/// its reports may arrive in any order. The columns must be sorted. `reasons` are those of
/// the import, by column.
void markFailedJobs(RunRecords& run, std::map<std::string, std::set<std::string>>& reasons,
                    TestCatalog& catalog, NameFormTable& nameForms);

} // namespace crosshatch
