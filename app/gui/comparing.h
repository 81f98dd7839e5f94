#pragma once

#include "app/gui/state/workbench.h"

#include <span>

namespace crosshatch {

/// Opens a dialog on two cells, or on the first of any other number and what best explains it.
void openComparison(Workbench& bench, QWidget& parent, std::span<const CellAddress> cells);

} // namespace crosshatch
