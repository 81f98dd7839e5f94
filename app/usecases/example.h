#pragma once

#include "app/usecases/runs/import_runs.h"

namespace crosshatch {

/// The built-in example on disk, ready to be imported like any other results.
struct Example {
    std::filesystem::path store;
    std::filesystem::path repository;
    /// Base and head.
    std::vector<ImportRequest> runs;
};

/// `files` are those of resources/example, by relative path. They are unpacked once for each
/// version of them.
Example unpackExample(const std::map<std::string, std::string>& files);

} // namespace crosshatch
