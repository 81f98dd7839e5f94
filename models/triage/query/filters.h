#pragma once

#include "models/triage/query/facts.h"
#include "models/triage/query/row_filter.h"

namespace crosshatch {

/// The filter refers to the matrix and the facts, and is for one thread. Throws QueryError for a
/// term that the matrix cannot answer.
RowFilter compileQuery(const Matrix& matrix, const Query& query, const QueryFacts& facts);

// A test has the names of its row, and in each cell those that the runner gave it. Either matches.

/// A word that is written like a test's id is matched against the whole id.
RowFilter nameFilter(const Matrix& matrix, const Query& term);
/// For a file or a class.
RowFilter placeFilter(const Matrix& matrix, const Query& term);

// Each of these throws QueryError if the facts that it needs are missing.

/// For a cause, site, author or age.
RowFilter causeFilter(const Query& term, const QueryFacts& facts);
/// For a status, owner or note.
RowFilter noteFilter(const Query& term, const QueryFacts& facts);
/// For an op or a dtype.
RowFilter facetFilter(const Matrix& matrix, const Query& term, const QueryFacts& facts);
/// For `is:`.
RowFilter stateFilter(const Matrix& matrix, const Query& term, const QueryFacts& facts);

} // namespace crosshatch
