#pragma once

#include "importers/skips/test_index.h"
#include "models/domain/generated_test.h"
#include "models/triage/matrix.h"

namespace crosshatch {

struct Trace {
    std::optional<GeneratedTest> test;
    /// If there is none: why.
    std::string failure;
};

/// Finds the `def` behind a cell that has a result.
Trace traceCell(TestIndex& index, const Matrix& matrix, CellAddress at,
                const std::stop_token& stop);

} // namespace crosshatch
