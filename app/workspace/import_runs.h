#pragma once

#include "models/domain/error.h"

#include <filesystem>
#include <functional>
#include <map>
#include <set>
#include <vector>

namespace crosshatch {

struct ImportRequest {
    std::vector<std::filesystem::path> paths;
    /// The run to add to. If empty, the paths make a run of their own, named after the first.
    std::string run;
    /// The column of all results; guessed if empty.
    std::string device;
    std::string commit;
};

struct ImportSummary {
    std::string run;
    std::size_t addedReports = 0;
    /// Reports that the run already had.
    std::size_t repeatedReports = 0;
    /// Files in folders that are no reports.
    std::size_t otherFiles = 0;
    /// By column: why the reports went there.
    std::map<std::string, std::set<std::string>> columns;
    std::vector<Diagnostic> warnings;

    std::string text() const;
};

/// Bytes read, and bytes in all. Both are zero while, and only while, the import waits for another
/// program that writes to the store. Called from any thread, but from one at a time.
using ImportProgress = std::function<void(std::uintmax_t, std::uintmax_t)>;

/// Imports all or nothing. Each named path must hold a report that can be read.
std::vector<ImportSummary> importRuns(const std::filesystem::path& storeFile,
                                      const std::vector<ImportRequest>& requests,
                                      const ImportProgress& progress = {},
                                      const std::stop_token& stop = {});

} // namespace crosshatch
