#pragma once

#include "app/usecases/sources/sources.h"
#include "models/patch/actions/basket.h"

namespace crosshatch {

struct OpenedResults;

/// Reads the sources afresh and changes nothing. `restore-guard` needs a matrix with a base.
PatchPreview previewPatch(const std::filesystem::path& storeFile, const Matrix& matrix,
                          const SourceOptions& options, PatchOrder order,
                          const std::stop_token& stop = {});

/// The patch for a basket. `cellsOfItems` are each item's cells in the open results. With an empty
/// basket it is for whatever in the run the action mends. `order` is changed to say what it is for.
PatchPreview
previewBasket(const OpenedResults& opened, const BasketItems& basket,
              std::span<const std::shared_ptr<const std::vector<CellAddress>>> cellsOfItems,
              PatchOrder& order, const std::stop_token& stop);

} // namespace crosshatch
