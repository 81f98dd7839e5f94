#pragma once

#include "models/lint/lint_finding.h"
#include "models/suite/declared_site.h"

namespace crosshatch {

/// A finding if a site skips a whole class or every device, and the runs in which its `cells` were
/// not skipped show that only some tests or devices need it. Those runs are of the same store.
std::optional<LintFinding> excessOf(const DeclaredSite& site, const Matrix& matrix,
                                    std::span<const CellAddress> cells,
                                    std::span<const Run* const> otherRuns);

} // namespace crosshatch
