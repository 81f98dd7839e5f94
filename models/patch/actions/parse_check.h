#pragma once

#include "models/patch/actions/bench.h"

namespace crosshatch {

/// Takes out the drafts that would leave a file that does not parse, and warns of their cells.
/// Returns the files as the other drafts leave them, less those that the order drops.
std::vector<EditedFile> writeDraftsThatParse(PatchBench& bench, std::vector<CheckedDraft>& drafts);

} // namespace crosshatch
