#pragma once

#include "app/cli/options.h"
#include "models/documents/json_object.h"
#include "models/triage/selection.h"

namespace crosshatch {

std::filesystem::path storeOf(const Options& options);

/// The runs that a command names, and the cells that its `--device` and `--filter` keep.
struct ChosenCells {
    explicit ChosenCells(const Options& options, const std::string& baseRevision = "");

    /// The fields that name a cell in JSON Lines.
    JsonObject json(CellAddress at) const;
    /// The same for CSV, followed by `more`.
    Table::Row row(CellAddress at, const Table::Row& more) const;
    static Table::Row header(const Table::Row& more);

    MatrixPtr matrix;
    Selection selection;
    /// Nothing was asked to be left out.
    bool isAll = false;
    std::vector<Diagnostic> warnings;
};

} // namespace crosshatch
