#pragma once

#include "models/triage/query/query.h"

#include <memory>

namespace crosshatch {

struct CauseTable;
class NameFacets;
class NoteBook;

/// What a query may ask of a matrix's cells beyond their results.
struct QueryFacts {
    std::shared_ptr<const NoteBook> notes;
    std::shared_ptr<const CauseTable> causes;
    /// Worked out for the one query if it is null.
    std::shared_ptr<const NameFacets> facets;
    /// Seconds since 1970.
    std::int64_t now = 0;
};

/// The facts that take time to get, and so are got only for a query that asks for them.
struct QueryNeeds {
    bool notes = false;
    bool causes = false;
    bool origins = false;
    bool savedQueries = false;
};

QueryNeeds needsOf(const Query& query);

} // namespace crosshatch
