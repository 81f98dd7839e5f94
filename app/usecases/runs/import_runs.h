#pragma once

#include "models/documents/import_summary.h"

#include <filesystem>
#include <functional>

namespace crosshatch {

struct ImportRequest {
    std::vector<std::filesystem::path> paths;
    /// The run to add to. If empty, the paths make a run of their own, named after the first.
    std::string run;
    /// The column of all results; guessed if empty.
    std::string device;
    std::string commit;
    /// A crosshatch.toml to use in place of any that is found.
    std::filesystem::path configuration;
    /// Lists of jobs or of tests alone are refused, even for a named run.
    bool needsResults = false;
    /// The project's name. If empty, it is found from one of the next two, or from what is around.
    std::string project;
    /// A checkout of the project.
    std::filesystem::path repository;
    /// "owner/name" of the repository that a service gave the results for.
    std::string hostedAs;
};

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
