#pragma once

#include "models/documents/table.h"
#include "models/triage/matrix.h"

#include <span>

namespace crosshatch {

/// A line for each cell: its test, device, outcome and what its message says first.
std::string cellTable(const Matrix& matrix, std::span<const CellAddress> cells, Format format);

/// As the runners reported them, each once. A cell with no result has none.
std::string nodeIdLines(const Matrix& matrix, std::span<const CellAddress> cells);

} // namespace crosshatch
