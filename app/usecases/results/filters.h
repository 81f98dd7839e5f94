#pragma once

#include "app/usecases/sources/sources.h"
#include "models/triage/causes/cause_table.h"
#include "models/triage/query/selection.h"

#include <functional>

namespace crosshatch {

/// Steps done, and steps in all.
using StepProgress = std::function<void(std::size_t, std::size_t)>;

/// Explains every skipped, xfailed and xpassed cell. The sites get no origins yet.
CauseTable findCauses(Sources& sources, const Matrix& matrix, const StepProgress& progress = {},
                      const std::stop_token& stop = {});
void addOrigins(Sources& sources, CauseTable& table, const StepProgress& progress = {},
                const std::stop_token& stop = {});

/// Parses a query and reads what it needs: saved queries, notes, and causes from the repository.
Filter prepareFilter(std::string_view query, const std::filesystem::path& storeFile,
                     const Matrix& matrix, const SourceOptions& sources);

} // namespace crosshatch
