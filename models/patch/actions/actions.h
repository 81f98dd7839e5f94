#pragma once

#include "models/patch/actions/patch_context.h"
#include "models/triage/causes/suite_sources.h"

// The steps of making a patch, each in a file of its own. The first four are its actions.

namespace crosshatch {

/// Silences the order's red cells, each in the first style whose edit hides nothing else.
std::vector<CheckedDraft> draftSilencing(PatchContext& context, Effect effect);

/// Removes the order's sites, and removes or narrows those behind its cells.
std::vector<CheckedDraft> draftFreeing(PatchContext& context);

/// Puts back the guards that the order's cells had at the base.
std::vector<CheckedDraft> draftGuards(PatchContext& context, SuiteSources& base,
                                      SuiteSources& head);

/// Moves the tensors and modules of the order's device mismatches to the device under test.
std::vector<CheckedDraft> draftGeneralizing(PatchContext& context);

/// Takes out the drafts that would leave a file that does not parse, and warns of their cells.
/// Returns the files as the other drafts leave them, less those that the order drops.
std::vector<EditedFile> writeDraftsThatParse(PatchContext& context,
                                             std::vector<CheckedDraft>& drafts);

/// The subject, a blank line, and a body that says why and lists the edits.
std::string commitMessageOf(const PatchPreview& patch, const Matrix& matrix,
                            const PatchOrder& order);

} // namespace crosshatch
