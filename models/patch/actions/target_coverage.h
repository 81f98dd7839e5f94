#pragma once

#include "models/patch/actions/unseen_cases.h"

namespace crosshatch {

/// Tells each target how much of what its `def` generates is a target too.
void markCoverage(std::span<CellTarget> targets, const SeenCases& seen,
                  std::span<const CellTarget> unseen);

} // namespace crosshatch
