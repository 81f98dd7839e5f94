#pragma once

#include "app/cli/options.h"
#include "models/documents/json_object.h"
#include "models/triage/query/selection.h"

namespace crosshatch {

std::filesystem::path storeOf(const Options& options);

/// The cells that a command's `--device` and `--filter` keep.
Selection selectionOf(const Options& options, const Matrix& matrix);

/// The runs that a command names, and those cells.
struct ChosenCells {
    explicit ChosenCells(const Options& options);

    /// The fields that name a cell in JSON Lines.
    JsonObject json(CellAddress at) const;
    /// The same for CSV, followed by `more`.
    Table::Row row(CellAddress at, const Table::Row& more) const;
    static Table::Row header(const Table::Row& more);

    MatrixPtr matrix;
    Selection selection;
    std::vector<Diagnostic> warnings;
};

} // namespace crosshatch
