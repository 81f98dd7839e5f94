#pragma once

#include "models/patch/actions/patch_context.h"

namespace crosshatch {

struct CellTarget {
    Target target;
    StoredCell result;
    /// If its source was not found: why.
    std::string traceFailure;
    /// If an expected failure would not hold for it: why.
    std::string obstacleToXFail;
};

/// Any result or unseen case, traced to its test.
CellTarget targetOf(PatchContext& context, const StoredCell& storedCell);

/// The same, with all that styles ask about its class.
CellTarget targetToEdit(PatchContext& context, const StoredCell& storedCell);

/// The red and flaky cells of the order that the sources do not silence yet, with all that a style
/// asks about them.
std::vector<CellTarget> targetsToSilence(PatchContext& context, Effect effect);

/// Whether a skip at that stage comes before the target's failure.
bool actsInTime(Stage stage, const Target& target);

/// The order's reason with its link, else `fallback` with the link.
std::string reasonOf(const PatchOrder& order, const std::string& fallback);

} // namespace crosshatch
