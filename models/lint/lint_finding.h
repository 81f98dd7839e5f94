#pragma once

#include "models/domain/skip_list.h"
#include "models/triage/matrix.h"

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

void addFaults(const std::vector<SiteFault>& faults, LintFindings& findings);

/// Sorts by place. A place keeps one finding of a kind, and none that a graver one there explains.
LintFindings tidied(LintFindings findings);

} // namespace crosshatch
