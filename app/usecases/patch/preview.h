#pragma once

#include "app/usecases/sources/sources.h"
#include "models/patch/actions/basket.h"

namespace crosshatch {

struct OpenedResults;

/// Reads the sources afresh and changes nothing. `restore-guard` needs a matrix with a base.
PatchPreview previewPatch(const std::filesystem::path& storeFile, const Matrix& matrix,
                          const SourceOptions& options, PatchOrder order,
                          const std::stop_token& stop = {});

/// The patch for a basket, whose cells in the open results are the order's. With an empty basket it
/// is for whatever in the run the action mends, and `order` is changed to say so.
PatchPreview previewBasket(const OpenedResults& opened, const BasketItems& basket,
                           PatchOrder& order, const std::stop_token& stop);

} // namespace crosshatch
