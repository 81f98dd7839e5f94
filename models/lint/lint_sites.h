#pragma once

#include "models/suite/declared_site.h"
#include "models/triage/causes/suite_sources.h"

namespace crosshatch {

struct LintFinding {
    SiteFault::Kind kind = SiteFault::Kind::Malformed;
    Location location;
    /// With its evidence.
    std::string message;
    /// The other places that the message speaks of.
    std::vector<Location> related;
    /// Those that bear it out, in the last of the runs that were given.
    std::vector<CellAddress> cells;
};

using LintFindings = std::vector<LintFinding>;

struct LintReport {
    /// Sorted by place.
    LintFindings findings;
    std::vector<Diagnostic> warnings;
};

/// The faults in the files of a ledger. `sources` are those of the last run. The runs before it,
/// and the base of a comparison, show how the tests fare without their skips.
LintReport lintSites(SuiteSources& sources, const Ledger& ledger,
                     std::span<const MatrixPtr> runs = {}, const std::stop_token& stop = {});

} // namespace crosshatch
