#pragma once

#include "models/items/record_model.h"
#include "models/suite/declared_site.h"
#include "models/trial/evidence.h"

#include <functional>

namespace crosshatch {

/// Adds the column "Trial" to a table of sites, unless none of them was tried. `sitesOf` gives the
/// indexes in the ledger of a record's sites.
void addEvidenceColumn(RecordTable& table, const SiteEvidence& evidence, const Ledger& ledger,
                       const std::function<std::vector<std::size_t>(std::size_t)>& sitesOf);

} // namespace crosshatch
