#pragma once

#include "app/cli/options.h"
#include "models/triage/query/selection.h"

namespace crosshatch {

std::filesystem::path storeOf(const Options& options);

/// The cells that a command's `--device` and `--filter` keep.
Selection selectionOf(const Options& options, const Matrix& matrix);

/// The runs that a command names, and those cells.
struct ChosenCells {
    explicit ChosenCells(const Options& options);

    MatrixPtr matrix;
    Selection selection;
    std::vector<Diagnostic> warnings;
};

} // namespace crosshatch
