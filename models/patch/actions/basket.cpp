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

void addToOrder(PatchOrder& order, std::span<const PatchPart> items)
{
    std::map<CellAddress, PatchAction> actions;
    std::map<PatchAction, PatchPart> parts;
    for (const PatchPart& item : items) {
        for (const CellAddress at : item.cells)
            actions[at] = item.action;
        if (item.action == PatchAction::Unskip && !item.sites.empty())
            std::ranges::copy(item.sites, std::back_inserter(parts[item.action].sites));
    }
    for (const auto& [at, action] : actions)
        parts[action].cells.push_back(at);
    for (auto& [action, part] : parts) {
        part.action = action;
        if (action != parts.begin()->first) {
            order.otherParts.push_back(std::move(part));
            continue;
        }
        order.action = action;
        order.cells = std::move(part.cells);
        order.sites = std::move(part.sites);
    }
}

bool isDoneBy(const PatchPreview& patch, const BasketItem& item, std::span<const CellAddress> cells)
{
    bool isDone = false;
    for (const SingleEdit& edit : patch.edits) {
        const auto hasCell = [&](CellAddress at) { return std::ranges::binary_search(cells, at); };
        const auto isInFile = [&](const CollectedSite& site) {
            return edit.action == PatchAction::Unskip && site.place.path == edit.path;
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
