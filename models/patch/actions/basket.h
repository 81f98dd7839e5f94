#pragma once

#include "models/domain/note.h"
#include "models/domain/source_file.h"
#include "models/domain/source_tree.h"
#include "models/patch/actions/order.h"

namespace crosshatch {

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
    /// Nothing if it follows the action of the whole patch.
    std::optional<PatchAction> action;

    bool operator==(const BasketItem&) const = default;
};

using BasketItems = std::vector<std::shared_ptr<const BasketItem>>;

/// Where it is in the file's present text. Nothing if it is gone, or cannot be told from a copy.
std::optional<SitePlace> findCollectedSite(const CollectedSite& site, std::string_view file);
/// Those that are not found are left out with a warning.
std::vector<SitePlace> findCollectedSites(std::span<const CollectedSite> sites,
                                          const SourceTree& repository,
                                          std::vector<Diagnostic>& warnings);

/// Gives the order the cells and sites of each action. A cell in several items gets that of the
/// last.
void addToOrder(PatchOrder& order, std::span<const PatchPart> items);

/// Whether the patch does something for the item, and drops none of its edits. `cells` are the
/// item's in the patch's matrix, sorted.
bool isDoneBy(const PatchPreview& patch, const BasketItem& item,
              std::span<const CellAddress> cells);

} // namespace crosshatch
