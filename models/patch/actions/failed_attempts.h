#pragma once

#include "models/patch/actions/targets.h"

namespace crosshatch {

/// Reads from a red cell's stored attempts where it failed, and whether that can be expected.
void noteHowItFailed(PatchContext& context, CellTarget& cell);

} // namespace crosshatch
