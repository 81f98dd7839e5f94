#pragma once

#include "models/domain/error.h"
#include "models/domain/skip_list.h"

namespace crosshatch {

/// Whether some dialect's helpers give that reason to every skip, so that it tells nothing.
bool isStockReason(std::string_view reason);

/// A site as its own file shows it, whether or not a test reaches it.
struct DeclaredSite : SkipSite {
    /// What it is on or names: "TestFoo.test_bar", an operator, a part of a name.
    std::string target;
    /// Tells apart the lists, tests and operators of a file. Sites of one group and target compete.
    std::string group;
    /// For a site in a patch: the line of the upstream file that it is laid over.
    std::optional<Location> upstream;
    /// The reason or issue that a JSON entry gives.
    std::string note;

    /// The message that it gives, or its comment if that message says nothing.
    std::string reason() const;
};

struct Ledger {
    /// Sorted by SiteKey, which is unique.
    std::vector<DeclaredSite> sites;
    /// What reading alone showed to be wrong.
    std::vector<SiteFault> faults;
    std::vector<Diagnostic> warnings;

    std::optional<std::size_t> indexOf(const Location& site) const;
};

/// Joins the ledgers of different files.
Ledger mergedLedger(std::vector<Ledger> parts);

} // namespace crosshatch
