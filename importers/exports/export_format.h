#pragma once

// An export is exportMagic, its version and a line feed, and then a zstd frame with a checksum. It
// shares the layouts of models/store/blob_codec.h: changing one of them takes a new version here.

#include "models/domain/note.h"
#include "models/domain/test_catalog.h"
#include "models/store/blob_codec.h"
#include "models/store/project_table.h"

namespace crosshatch {

struct ExportedRun {
    std::string name;
    std::string commit;
    RunRecords records;
    /// By the report's digest.
    std::map<std::string, std::vector<DetailBlock>> details;
    /// Version 1 had no projects.
    std::string project = defaultProject;
    /// With no folders, which mean nothing on another machine.
    ProjectMarks marks;
};

struct ExportContents {
    /// Of these runs alone.
    TestCatalog catalog;
    std::vector<ExportedRun> runs;
    std::vector<Note> notes;
};

std::string encodeExport(const ExportContents& contents);

/// Checks every reference, since the file comes from elsewhere. An Error starts with `path`.
ExportContents decodeExport(std::string_view bytes, const std::string& path);

} // namespace crosshatch
