#pragma once

#include "app/usecases/patch/preview.h"
#include "models/domain/note.h"

namespace crosshatch {

struct OpenedResults;

/// A site with its text, by which it is known again after its file was edited.
struct CollectedSite {
    SitePlace place;
    std::string text;

    bool operator==(const CollectedSite&) const = default;
};

CollectedSite collectedSite(const Location& site);

/// What was collected for a patch at one time. It holds for any run.
struct BasketItem {
    std::string title;
    std::vector<CellKey> cells;
    std::vector<CollectedSite> sites;

    bool operator==(const BasketItem&) const = default;
};

using BasketItems = std::vector<std::shared_ptr<const BasketItem>>;

/// Where it is in the file's present text. Nothing if it is gone, or cannot be told from a copy.
std::optional<SitePlace> findCollectedSite(const CollectedSite& site, std::string_view file);
/// The patch for a basket, whose cells in the open results are the order's. With an empty basket it
/// is for whatever in the run the action mends, and `order` is changed to say so.
PatchPreview previewBasket(const OpenedResults& opened, const BasketItems& basket,
                           PatchOrder& order, const std::stop_token& stop);

} // namespace crosshatch
