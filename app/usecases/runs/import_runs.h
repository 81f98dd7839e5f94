#pragma once

#include "app/usecases/results/import_request.h"

#include <functional>

namespace crosshatch {

/// Bytes read, and bytes in all. Both are zero while, and only while, the import waits for another
/// program that writes to the store. Called from any thread, but from one at a time.
using ImportProgress = std::function<void(std::uintmax_t, std::uintmax_t)>;

/// Imports all or nothing. Each request must hold something that can be read. There is a summary
/// for each run, in order: one for a request, or more if it holds an export of several runs.
std::vector<ImportSummary> importRuns(const std::filesystem::path& storeFile,
                                      const std::vector<ImportRequest>& requests,
                                      const ImportProgress& progress = {},
                                      const std::stop_token& stop = {});

} // namespace crosshatch
