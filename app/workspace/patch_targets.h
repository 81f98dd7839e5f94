#pragma once

#include "app/workspace/make_patch.h"
#include "models/patch/proposal.h"

namespace crosshatch {

/// Cells that one edit will silence.
struct TargetGroup {
    std::vector<CellAddress> cells;
    /// One for each cell.
    std::vector<Target> targets;
};

/// Traces the red cells to their tests and groups them. Counts and warnings go to `patch`.
std::vector<TargetGroup> findTargets(const std::filesystem::path& storeFile, const Matrix& matrix,
                                     TestIndex& index, const PatchRequest& request, Patch& patch,
                                     const std::stop_token& stop);

/// "file::Class::name on lazy".
std::string describeCell(const Matrix& matrix, CellAddress at);

} // namespace crosshatch
