#pragma once

#include "models/triage/query/scanner.h"

namespace crosshatch {

/// Reads a word, a field with its values, or a column with its outcomes.
Query takeTerm(QueryScanner& scanner);

/// Reads what follows `count(...)`, as in ">=2", into `count`.
void takeCountComparison(QueryScanner& scanner, Query& count);

} // namespace crosshatch
