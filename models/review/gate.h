#pragma once

#include "models/triage/query/selection.h"

namespace crosshatch {

struct GateVerdict {
    bool fails = false;
    /// What is missing, where that is a reason.
    std::string missing;
};

/// Whether the selected cells of a comparison, or all, hold one of the changes. A gate on
/// regressions also fails for a green cell that is not reported, unless `allowsMissing`.
GateVerdict judgeChanges(const Matrix& matrix, const Selection* selection,
                         std::span<const Change> failOn, bool allowsMissing);

/// Throws Error if a gate could only pass because it has nothing to look at.
void requireSomethingToJudge(const Matrix& matrix, const Query& filter, const Selection* selection);

} // namespace crosshatch
