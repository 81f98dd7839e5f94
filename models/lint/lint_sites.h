#pragma once

#include "models/lint/lint_finding.h"
#include "models/suite/declared_site.h"
#include "models/triage/causes/suite_sources.h"

namespace crosshatch {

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
