#pragma once

#include <filesystem>
#include <stop_token>
#include <string>
#include <vector>

namespace crosshatch {

struct ExportSummary {
    std::size_t notes = 0;
    std::size_t bytes = 0;
};

/// Writes the runs, and the notes that they show, as one file that imports like any bundle. Of
/// several runs the first opens as the base and the last as the head. If it fails, an existing
/// file keeps its contents.
ExportSummary exportRuns(const std::filesystem::path& storeFile,
                         const std::vector<std::string>& runs, const std::filesystem::path& file,
                         bool omitsNotes = false, const std::stop_token& stop = {});

} // namespace crosshatch
