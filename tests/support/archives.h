#pragma once

#include <string>
#include <utility>
#include <vector>

namespace crosshatch {

/// Paths and contents, in the order of the archive.
using PackedFiles = std::vector<std::pair<std::string, std::string>>;

/// `format` is libarchive's name, such as "zip" or "ustar".
std::string packed(const std::string& format, const PackedFiles& files,
                   const std::string& options = {});

/// `filter` is "gzip", "xz", "zstd" or "bzip2".
std::string compressed(const std::string& filter, const std::string& bytes);

} // namespace crosshatch
