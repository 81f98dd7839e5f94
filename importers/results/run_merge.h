#pragma once

#include "models/domain/run.h"
#include "models/domain/test_catalog.h"

namespace crosshatch {

/// Adds the reports of `from` that `into` lacks, with its facts, and returns how many. The tests of
/// `from` are those of `fromCatalog`.
std::size_t mergeRun(RunRecords& into, const RunRecords& from, const TestCatalog& fromCatalog,
                     TestCatalog& catalog);

/// A job that is there already is replaced by one that knows how it ended.
void mergeJobs(std::vector<CiJob>& into, const std::vector<CiJob>& from);

} // namespace crosshatch
