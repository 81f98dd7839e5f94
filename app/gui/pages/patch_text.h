#pragma once

#include "views/pages/patch_page.h"

namespace crosshatch {

/// The diff, and in words what it will do.
ShownPatch describePatch(const PatchPreview& patch, const PatchOrder& order, const Matrix& matrix);

} // namespace crosshatch
