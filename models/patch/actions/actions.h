#pragma once

#include "models/patch/actions/bench.h"
#include "models/triage/causes/suite_sources.h"

// One function for each thing that a patch can do, in a file of its own.

namespace crosshatch {

/// Silences the order's red cells, each in the first style whose edit hides nothing else.
std::vector<CheckedDraft> draftSilencing(PatchBench& bench, Effect effect);

/// Removes the order's sites, and removes or narrows those behind its cells.
std::vector<CheckedDraft> draftFreeing(PatchBench& bench);

/// Puts back the guards that the order's cells had at the base.
std::vector<CheckedDraft> draftGuards(PatchBench& bench, SuiteSources& base, SuiteSources& head);

/// Moves the tensors and modules of the order's device mismatches to the device under test.
std::vector<CheckedDraft> draftGeneralizing(PatchBench& bench);

} // namespace crosshatch
