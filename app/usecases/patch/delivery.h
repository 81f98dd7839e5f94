#pragma once

#include "app/usecases/patch/preview.h"

namespace crosshatch {

/// The patch as a mail for `git am`, from the user that git knows in that repository. Throws Error
/// if git knows none.
std::string patchAsMail(const PatchPreview& patch, const std::filesystem::path& repository);

/// Changes the working tree: every file or none, also under Ctrl-C and beside another such call.
/// Throws Error if a file is no longer what the preview was made from.
void applyPatch(const PatchPreview& patch, const std::filesystem::path& repository);

} // namespace crosshatch
