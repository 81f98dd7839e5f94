#include "models/patch/actions/basket.h"

#include "models/patch/text/lines.h"

#include <algorithm>

namespace crosshatch {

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
    const auto at = static_cast<std::uint32_t>(offset);
    return SitePlace{place.path, at == place.offset ? place.line : lineNumberAt(file, at), at};
}

std::vector<SitePlace> findCollectedSites(std::span<const CollectedSite> sites,
                                          const SourceTree& repository,
                                          std::vector<Diagnostic>& warnings)
{
    std::vector<SitePlace> places;
    std::map<std::string, std::optional<std::string>> files;
    for (const CollectedSite& site : sites) {
        const auto [entry, isNew] = files.try_emplace(site.place.path);
        if (isNew)
            entry->second = repository.read(site.place.path);
        if (auto place = entry->second ? findCollectedSite(site, *entry->second) : std::nullopt)
            places.push_back(std::move(*place));
        else
            warnings.push_back({site.place.path + ":" + std::to_string(site.place.line),
                                "this site has changed since it was collected, and is left out"});
    }
    return places;
}

bool isDoneBy(const PatchPreview& patch, PatchAction action, const BasketItem& item,
              std::span<const CellAddress> cells)
{
    bool isDone = false;
    for (const SingleEdit& edit : patch.edits) {
        const auto hasCell = [&](CellAddress at) { return std::ranges::binary_search(cells, at); };
        const auto isInFile = [&](const CollectedSite& site) {
            return action == PatchAction::Unskip && site.place.path == edit.path;
        };
        if (std::ranges::none_of(edit.cells, hasCell) && std::ranges::none_of(item.sites, isInFile))
            continue;
        if (edit.dropped)
            return false;
        isDone = true;
    }
    return isDone;
}

} // namespace crosshatch
