#pragma once

#include "app/usecases/sources/sources.h"
#include "models/suite/declared_site.h"
#include "models/triage/causes/site_reach.h"

namespace crosshatch {

struct LedgerScope {
    /// Files and folders, relative to the repository. None stands for all of it.
    std::vector<std::string> paths;
    /// Also the sites of the folders that only add to the repository.
    bool withSourceFolders = false;
};

/// Every site in the sources. Throws Error for a path that they do not have, and for a
/// file that cannot be read. A run adds the sites that only its recorder knows.
Ledger readLedger(Sources& sources, const LedgerScope& scope = {}, const Matrix* run = nullptr,
                  const std::stop_token& stop = {});

bool holdsSources(const Sources& sources, const LedgerScope& scope);

/// Consecutive sites of a ledger.
struct SiteRange {
    std::size_t first = 0;
    std::size_t count = 0;
};

/// The sites of each file, and the markers of each folder. Those of one range share their history.
std::vector<SiteRange> filesOf(const Ledger& ledger);

/// For each site, the commit since which it has stood.
std::vector<Origin> originsOf(Sources& sources, const Ledger& ledger,
                              const std::stop_token& stop = {});

/// For each site, the last commit to touch its first line.
std::vector<Origin> blameOf(Sources& sources, const Ledger& ledger,
                            const std::stop_token& stop = {});

} // namespace crosshatch
