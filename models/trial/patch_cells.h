#pragma once

#include "models/trial/diff_reach.h"
#include "models/trial/trial_cells.h"

namespace crosshatch {

struct PatchChoice {
    /// With none, the red cells of the columns; if there are none either, those that it frees.
    std::optional<std::vector<CellAddress>> named;
    /// For each column, whether its cells are run.
    std::vector<bool> columns;
    /// How many cells to run beyond the reach.
    std::size_t sample = 0;
};

/// The cells that prove a patch: those that it is meant to change, with what it means for each, and
/// their neighbours. Throws Error if it is meant to change none, or one that cannot be run.
std::vector<TrialCell> cellsToProve(const Matrix& matrix, const DiffReach& reach,
                                    const PatchChoice& choice, TrialCells& cells);

} // namespace crosshatch
