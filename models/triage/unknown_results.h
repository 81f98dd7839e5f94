#pragma once

#include "models/triage/matrix.h"

namespace crosshatch {

/// Of cells that are red at the head and absent at the base, those that the base cannot speak for:
/// it did not run their column, or it had their file and did not run it there.
std::vector<CellAddress> cellsWithoutBaseline(const Matrix& matrix, const FileTest& baseHadFile);

/// Of cells that are absent at the head, those whose file or class failed before its tests began.
std::vector<CellAddress> cellsBehindBrokenSetUp(const Matrix& matrix);

} // namespace crosshatch
