#pragma once

#include "importers/results/archives/unpacking.h"
#include "models/domain/error.h"

namespace crosshatch {

struct BundleFile {
    std::filesystem::path path;
    /// From the bundle's own folder name down: the part of the path that may name a column.
    std::string label;
    std::uintmax_t size = 0;
    /// A large zip is listed in parts, which can be read side by side.
    EntryRange entries;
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

/// Never throws Error: one bad file does not cost the rest of a bundle. `onRead` hears how many
/// bytes of the file were read, at times none, and may throw to stop the work.
void readBundleFile(const BundleFile& file, const std::function<void(std::size_t)>& onRead,
                    const ReadingSink& sink);

} // namespace crosshatch
