#pragma once

#include "importers/results/read_report.h"
#include "models/domain/error.h"

namespace crosshatch {

struct BundleFile {
    std::filesystem::path path;
    /// From the bundle's own folder name down: the part of the path that may name a column.
    std::string label;
    std::uintmax_t size = 0;
};

/// A file or folder that the user named.
struct Bundle {
    std::filesystem::path path;
    bool isFolder = false;
    /// Sorted, so that an import does not depend on the file system's order.
    std::vector<BundleFile> files;
    std::vector<Diagnostic> warnings;
};

/// Throws Error if the path is missing.
Bundle listBundle(const std::filesystem::path& path, const std::stop_token& stop);

/// Never throws Error: one bad file does not cost the rest of a bundle.
ReadResult readBundleFile(const BundleFile& file, std::function<void(std::size_t)> onRead);

} // namespace crosshatch
