#pragma once

#include "models/suite/declared_site.h"
#include "models/triage/causes/suite_sources.h"

namespace crosshatch {

/// The cells of a run that a site accounts for, in the order of the matrix.
struct SiteReach {
    /// Those of which it is the first cause.
    std::vector<CellAddress> responsible;
    /// Those, and the ones where it surely applies but another site acts first.
    std::vector<CellAddress> covered;
};

/// One for each site of the ledger.
std::vector<SiteReach> reachOfSites(const Ledger& ledger, SuiteSources& sources,
                                    const Matrix& matrix, const std::stop_token& stop = {});

/// The sites in the repository that the recorder saw act, and that the ledger lacks.
Ledger sitesOnlyRecorded(const Ledger& ledger, SuiteSources& sources, const Matrix& matrix,
                         const std::stop_token& stop);

} // namespace crosshatch
