#pragma once

#include "models/domain/declared_site.h"
#include "models/domain/source_tree.h"

namespace crosshatch {

/// Every site in some files of one of the trees. Names are followed into all of them.
Ledger scanSites(const SourceTrees& trees, std::size_t tree, const std::vector<std::string>& paths,
                 const std::stop_token& stop = {});

/// Joins the ledgers of different files.
Ledger mergedLedger(std::vector<Ledger> parts);

} // namespace crosshatch
