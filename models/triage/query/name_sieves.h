#pragma once

#include "models/triage/query/sieve.h"

namespace crosshatch {

// A test has the names of its row, and in each cell those that the runner gave it. Either matches.

/// A word that is written like a test's id is matched against the whole id.
Sieve nameSieve(const Matrix& matrix, const Query& term);
/// For a file or a class.
Sieve placeSieve(const Matrix& matrix, const Query& term);

} // namespace crosshatch
