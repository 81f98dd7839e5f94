#pragma once

#include "importers/history/repository.h"

#include <cstdint>
#include <map>

namespace crosshatch {

struct TrackedFile {
    std::string blob;
    std::uint32_t mode = 0;
    /// A sparse checkout does not keep it on disk.
    bool isLeftOut = false;
};

/// By path.
using TrackedFiles = std::map<std::string, TrackedFile>;

/// The files in the index of a working tree, without submodules. Throws Error if it is damaged.
/// libgit2 refuses a sparse index, a split one and one without a checksum.
TrackedFiles trackedFilesOf(const Repository& repository);

} // namespace crosshatch
