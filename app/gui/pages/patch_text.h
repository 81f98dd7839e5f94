#pragma once

#include "app/usecases/patch/preview.h"
#include "views/pages/patch_page.h"

namespace crosshatch {

PatchOrder orderOf(const PatchWishes& wishes);
/// The diff, and in words what it will do.
ShownPatch describePatch(const PatchPreview& patch, const PatchOrder& order, const Matrix& matrix);

} // namespace crosshatch
