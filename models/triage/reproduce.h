#pragma once

#include "models/suite/rerunning.h"
#include "models/triage/matrix.h"

#include <span>

namespace crosshatch {

/// Commands that rerun the cells' tests from the top of the checkout, a line for each device, or
/// several where one would be too long for a shell. Cells with no result in either run are left
/// out, and a test that no known runner can select gets a comment.
std::string reproduceCommands(const Matrix& matrix, std::span<const CellAddress> cells);

} // namespace crosshatch
