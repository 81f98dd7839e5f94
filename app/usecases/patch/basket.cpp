#include "app/usecases/patch/basket.h"

#include "app/usecases/open_results.h"
#include "models/triage/query/selection.h"

#include <algorithm>

namespace crosshatch {
namespace {

/// Those that are not found are left out with a warning.
std::vector<SitePlace> findCollectedSites(std::span<const CollectedSite> sites,
                                          const Sources& sources, std::vector<Diagnostic>& warnings)
{
    std::vector<SitePlace> places;
    std::map<std::string, std::optional<std::string>> files;
    for (const CollectedSite& site : sites) {
        const auto [entry, isNew] = files.try_emplace(site.place.path);
        if (isNew)
            entry->second = sources.trees().front()->read(site.place.path);
        if (auto place = entry->second ? findCollectedSite(site, *entry->second) : std::nullopt)
            places.push_back(std::move(*place));
        else
            warnings.push_back({site.place.path + ":" + std::to_string(site.place.line),
                                "this site has changed since it was collected, and is left out"});
    }
    return places;
}

} // namespace

CollectedSite collectedSite(const Location& site)
{
    return {{site.file->path, site.line, site.begin}, std::string(site.text())};
}

std::optional<SitePlace> findCollectedSite(const CollectedSite& site, std::string_view file)
{
    const auto& [place, text] = site;
    auto offset = file.find(text, place.offset.value_or(0));
    if (offset != place.offset)
        offset = file.find(text) == file.rfind(text) ? file.find(text) : std::string_view::npos;
    if (offset == std::string_view::npos)
        return std::nullopt;
    const auto line =
        offset == place.offset ? place.line : std::ranges::count(file.substr(0, offset), '\n') + 1;
    return SitePlace{place.path, static_cast<std::uint32_t>(line),
                     static_cast<std::uint32_t>(offset)};
}

PatchPreview previewBasket(const OpenedResults& opened, const BasketItems& basket,
                           PatchOrder& order, const std::stop_token& stop)
{
    const auto sources = opened.freshSources();
    std::vector<Diagnostic> warnings;
    order.staleOnly = basket.empty();
    if (basket.empty())
        Selection(*opened.matrix, {}, stop).forEachCell([&](CellAddress at) {
            order.cells.push_back(at);
        });
    for (const auto& item : order.action == PatchAction::Unskip ? basket : BasketItems())
        std::ranges::move(findCollectedSites(item->sites, *sources, warnings),
                          std::back_inserter(order.sites));
    PatchPreview patch = previewPatch(opened.request.store, *opened.matrix, *sources,
                                      opened.request.sources, order, stop);
    patch.warnings.insert(patch.warnings.end(), warnings.begin(), warnings.end());
    return patch;
}

} // namespace crosshatch
