#pragma once

#include "app/gui/state/workbench.h"

namespace crosshatch {

struct PatchPreview;

// Each opens a dialog that saves the trial, or runs it when it is told to. The results that are
// open must have a matrix.

void proveInWindow(Workbench& bench, QWidget& parent, const PatchPreview& patch);
/// For the cells of a selection or of a site.
void tryWithoutSkips(Workbench& bench, QWidget& parent, const std::vector<CellAddress>& cells);

} // namespace crosshatch
