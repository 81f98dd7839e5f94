#pragma once

#include "models/triage/query/facts.h"
#include "models/triage/query/sieve.h"

namespace crosshatch {

// Each throws QueryError if the facts that it needs are missing.

/// For a cause, site, author or age.
Sieve causeSieve(const Query& term, const QueryFacts& facts);
/// For a status, owner or note.
Sieve noteSieve(const Query& term, const QueryFacts& facts);
/// For an op or a dtype.
Sieve facetSieve(const Matrix& matrix, const Query& term, const QueryFacts& facts);
/// For `is:`.
Sieve stateSieve(const Matrix& matrix, const Query& term, const QueryFacts& facts);

} // namespace crosshatch
