#pragma once

#include "models/triage/query/facts.h"
#include "models/triage/query/row_filter.h"

namespace crosshatch {

/// The filter refers to the matrix and the facts, and is for one thread. Throws QueryError for a
/// term that the matrix cannot answer.
RowFilter compileQuery(const Matrix& matrix, const Query& query, const QueryFacts& facts);

} // namespace crosshatch
