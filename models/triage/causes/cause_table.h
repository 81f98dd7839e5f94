#pragma once

#include "models/domain/origin.h"
#include "models/domain/skip_site.h"
#include "models/triage/matrix.h"

namespace crosshatch {

struct ResponsibleSite {
    std::string kind;
    Location location;
    Origin origin;
};

/// The site that is responsible for each skipped, xfailed and xpassed cell of a matrix.
struct CauseTable {
    std::vector<ResponsibleSite> sites;
    /// Indexes of `sites`, sorted by cell. An unresolved cell is not here.
    std::vector<std::pair<CellAddress, std::uint32_t>> cells;
    bool hasOrigins = false;

    /// Null if the cell has none.
    const ResponsibleSite* at(CellAddress cell) const;
};

/// What is known of how long a site has stood.
struct SiteAge {
    std::int64_t days = 0;
    /// False if history is missing, so that it may be older.
    bool isExact = true;
};

/// Nothing for a site that has no history.
std::optional<SiteAge> ageOf(const Origin& origin, std::int64_t now);

} // namespace crosshatch
