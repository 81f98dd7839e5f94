#pragma once

#include "models/lint/lint_sites.h"
#include "models/trial/evidence.h"

namespace crosshatch {

/// Adds a `stale` finding for each site of the ledger without which a test passed in its latest
/// trial. With a run, the finding has those cells, so that removing it spares the others.
LintReport withTrialFindings(LintReport report, const Ledger& ledger, const SiteEvidence& evidence,
                             const Matrix* run);

} // namespace crosshatch
