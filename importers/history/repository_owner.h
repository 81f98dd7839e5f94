#pragma once

#include <filesystem>

namespace crosshatch {

/// Git's rule for a repository of another user: it is opened only if `safe.directory` lists it.
/// `folder` is the top of a checkout, or a bare repository. Throws Error.
void requireTrustedOwner(const std::filesystem::path& folder,
                         const std::filesystem::path& gitFolder);

} // namespace crosshatch
