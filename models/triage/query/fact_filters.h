#pragma once

#include "models/triage/query/facts.h"
#include "models/triage/query/row_filter.h"

namespace crosshatch {

// Each throws QueryError if the facts that it needs are missing.

/// For a cause, site, author or age.
RowFilter causeFilter(const Query& term, const QueryFacts& facts);
/// For a status, owner or note.
RowFilter noteFilter(const Query& term, const QueryFacts& facts);
/// For an op or a dtype.
RowFilter facetFilter(const Matrix& matrix, const Query& term, const QueryFacts& facts);
/// For `is:`.
RowFilter stateFilter(const Matrix& matrix, const Query& term, const QueryFacts& facts);

} // namespace crosshatch
