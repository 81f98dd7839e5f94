#pragma once

#include "models/patch/actions/patch_context.h"
#include "models/triage/causes/causes.h"
#include "models/triage/causes/recorded_causes.h"
#include "models/triage/causes/tracing.h"

namespace crosshatch {

/// How surely the sites that one draft touches apply to a result, without the draft and with it.
struct Coverage {
    Truth before = Truth::No;
    Truth after = Truth::No;
    /// Of the site that applies with it.
    Effect effect = Effect::Skip;
    Stage stage = Stage::Body;
};

/// A result that it lacks is covered neither before nor after, as a default Coverage says.
using Reach = std::map<StoredCell, Coverage>;

/// Writes the drafts, and reads the edited sources as `why` would. The result is by draft, and
/// covers the unseen cases and the stored results in the files of the cells, in those that may
/// use an edited one, and with one of the drafts' clues.
std::vector<Reach> reachOfDrafts(PatchContext& context, std::span<const Draft* const> drafts,
                                 const std::set<CellAddress>& cells,
                                 std::span<const StoredCell> unseen);

Trace traceStored(TestIndex& index, const StoredCell& cell, const std::stop_token& stop);

bool isListEntry(const Trace& trace, const SkipSite* site);

} // namespace crosshatch
