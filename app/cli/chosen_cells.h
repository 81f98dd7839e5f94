#pragma once

#include "app/cli/console.h"
#include "app/cli/options.h"
#include "models/triage/query/selection.h"

namespace crosshatch {

std::filesystem::path storeOf(const Options& options);

/// The cells that a command's `--device` and `--filter` keep.
Selection selectionOf(const Options& options, const Matrix& matrix);

/// The runs that a command names, and those cells.
struct ChosenCells {
    /// Warns of what the comparison could not use.
    ChosenCells(const Options& options, const Console& console);

    MatrixPtr matrix;
    Selection selection;
};

} // namespace crosshatch
