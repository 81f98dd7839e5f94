#include "app/workspace/make_patch.h"

#include "app/workspace/patch/preview.h"

namespace crosshatch {

Patch makePatch(const std::filesystem::path& storeFile, const Matrix& matrix, Sources& sources,
                const PatchRequest& request, const std::stop_token& stop)
{
    const PatchOrder order{.action = request.effect == Effect::XFail ? PatchAction::XFail
                                                                     : PatchAction::Skip,
                           .cells = request.cells,
                           .reason = request.reason};
    PatchPreview patch = previewPatch(storeFile, matrix, sources, {}, order, stop);
    return {std::move(patch.diff), patch.wantedCells, patch.changing.size(),
            std::move(patch.warnings)};
}

} // namespace crosshatch
