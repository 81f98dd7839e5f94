#pragma once

#include "models/documents/document.h"
#include "models/triage/cell_history.h"
#include "models/triage/matrix.h"

#include <span>

namespace crosshatch {

/// `histories` are those of `cells`. CSV and JSON Lines have a record for each.
void writeHistories(const Matrix& matrix, std::span<const CellAddress> cells,
                    std::span<const CellHistory> histories, Format format, std::ostream& out);

} // namespace crosshatch
