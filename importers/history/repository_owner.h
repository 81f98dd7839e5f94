#pragma once

#include <filesystem>

namespace crosshatch {

/// Git's rule for a repository of another user: it is opened only if `safe.directory` lists it.
/// `folder` is the top of a checkout, or a bare repository. Throws Error.
void requireTrustedOwner(const std::filesystem::path& folder,
                         const std::filesystem::path& gitFolder);

/// By git's system and global settings and by the environment, and never by a repository's own.
bool isSafeDirectory(const std::filesystem::path& folder);

} // namespace crosshatch
