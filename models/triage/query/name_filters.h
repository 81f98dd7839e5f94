#pragma once

#include "models/triage/query/row_filter.h"

namespace crosshatch {

// A test has the names of its row, and in each cell those that the runner gave it. Either matches.

/// A word that is written like a test's id is matched against the whole id.
RowFilter nameFilter(const Matrix& matrix, const Query& term);
/// For a file or a class.
RowFilter placeFilter(const Matrix& matrix, const Query& term);

} // namespace crosshatch
