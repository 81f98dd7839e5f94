#pragma once

#include "app/workspace/patch/preview.h"
#include "models/domain/note.h"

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

    bool operator==(const BasketItem&) const = default;
};

/// Where it is in the file's present text. Nothing if it is gone, or cannot be told from a copy.
std::optional<SitePlace> findCollectedSite(const CollectedSite& site, std::string_view file);
/// The same in the repository. Those that are not found are left out with a warning.
std::vector<SitePlace> findCollectedSites(std::span<const CollectedSite> sites,
                                          const Sources& sources,
                                          std::vector<Diagnostic>& warnings);

} // namespace crosshatch
