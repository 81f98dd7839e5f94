#pragma once

#include "models/patch/actions/overlay.h"
#include "models/patch/actions/stored_cells.h"
#include "models/triage/causes/suite_sources.h"

namespace crosshatch {

/// What a patch is made from, beside its matrix.
struct PatchInputs {
    StoredResults stored;
    SuiteSources& sources;
    /// They are those of the run's own commit, not a working tree that may be ahead of it.
    bool readsRunsCommit = false;
    std::function<std::unique_ptr<SuiteSources>(const std::string& commit)> sourcesAt;
    Diffing git;
};

/// The order's paths are as git names them. Changes nothing.
PatchPreview makePatch(const PatchInputs& inputs, const Matrix& matrix, PatchOrder order,
                       const std::stop_token& stop);

} // namespace crosshatch
