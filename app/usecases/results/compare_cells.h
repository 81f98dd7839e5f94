#pragma once

#include "app/usecases/results/load_matrix.h"
#include "models/triage/compared_cells.h"
#include "models/triage/failures/side_by_side.h"

#include <filesystem>
#include <stop_token>

namespace crosshatch {

/// Lays the messages, the tracebacks and the tests' sources of two results side by side.
CellComparison compareCells(const std::filesystem::path& storeFile, const Matrix& matrix,
                            const ChangeSources& sources, ComparedCell left, ComparedCell right,
                            const std::stop_token& stop = {});

} // namespace crosshatch
