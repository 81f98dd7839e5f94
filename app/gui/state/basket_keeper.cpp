#include "app/gui/state/basket_keeper.h"

#include "models/triage/cell_keys.h"

namespace crosshatch {
namespace {

BasketKeeper::Contents locateItems(BasketItems items, const Matrix* matrix)
{
    BasketKeeper::Contents contents{std::move(items)};
    std::vector<CellKey> keys;
    std::vector<std::size_t> itemOfKey;
    for (std::size_t item = 0; item < contents.items.size(); ++item) {
        keys.insert(keys.end(), contents.items[item]->cells.begin(),
                    contents.items[item]->cells.end());
        itemOfKey.resize(keys.size(), item);
    }
    std::vector<std::vector<CellAddress>> ofItems(contents.items.size());
    std::vector<CellAddress> all;
    for (const LocatedKey& found : matrix ? locateKeys(*matrix, keys) : std::vector<LocatedKey>()) {
        ofItems[itemOfKey[found.key]].push_back(found.at);
        if (all.empty() || all.back() != found.at)
            all.push_back(found.at);
    }
    for (auto& cells : ofItems)
        contents.cellsOfItems.push_back(scopeOf({}, std::move(cells)).cells);
    contents.cells = scopeOf({}, std::move(all)).cells;
    return contents;
}

void addOnce(BasketItems& items, BasketItem item)
{
    std::erase_if(items, [&](const auto& old) {
        return old->cells == item.cells && old->sites == item.sites;
    });
    items.push_back(std::make_shared<BasketItem>(std::move(item)));
}

std::shared_ptr<const BasketItem> withAction(BasketItem item, std::optional<PatchAction> action)
{
    item.action = action;
    return std::make_shared<BasketItem>(std::move(item));
}

} // namespace

BasketKeeper::BasketKeeper() : m_contents(locateItems({}, nullptr))
{
    connect(&m_changes, &WriteQueue::failed, this, &BasketKeeper::failed);
    connect(&m_changes, &WriteQueue::emptied, this, &BasketKeeper::changed);
}

void BasketKeeper::open(const OpenedResults& opened)
{
    m_place = {opened.request.store, opened.runs};
    if (opened.matrix)
        m_place.head = opened.matrix->head().info;
    m_matrix = opened.matrix;
    m_contents = locateItems({}, nullptr);
    edit({});
}

void BasketKeeper::addCells(const CellScope& scope)
{
    edit([matrix = m_matrix, scope](BasketItems& items) {
        BasketItem item{scope.title.toStdString()};
        for (const CellAddress at : *scope.cells)
            item.cells.push_back(keyOf(*matrix, at));
        addOnce(items, std::move(item));
    });
    m_isAdding = true;
}

void BasketKeeper::addSites(const QString& title, std::span<const Location> sites)
{
    BasketItem item{title.toStdString()};
    std::ranges::transform(sites, std::back_inserter(item.sites), collectedSite);
    edit([item = std::move(item)](BasketItems& items) { addOnce(items, item); });
    m_isAdding = true;
}

void BasketKeeper::setAction(BasketItems items, std::optional<PatchAction> action)
{
    edit([chosen = std::move(items), action](BasketItems& all) {
        for (auto& item : all) {
            if (std::ranges::any_of(chosen, [&](const auto& one) { return *one == *item; }))
                item = withAction(*item, action);
        }
    });
}

void BasketKeeper::setActionOfAdded(PatchAction action)
{
    if (!m_isAdding || !isBusy())
        return;
    edit([action](BasketItems& all) {
        if (!all.empty())
            all.back() = withAction(*all.back(), action);
    });
}

void BasketKeeper::remove(BasketItems items)
{
    edit([gone = std::move(items)](BasketItems& all) {
        std::erase_if(all, [&](const auto& item) {
            return std::ranges::any_of(gone, [&](const auto& other) { return *other == *item; });
        });
    });
}

void BasketKeeper::edit(std::function<void(BasketItems&)> change)
{
    m_isAdding = false;
    const auto result = std::make_shared<Contents>();
    m_changes.add(
        [place = m_place, matrix = m_matrix, change = std::move(change),
         result](const std::stop_token&) {
            *result = locateItems(editBasket(place, change), matrix.get());
        },
        [this, matrix = m_matrix, result] {
            if (matrix == m_matrix)
                m_contents = std::move(*result);
        });
}

} // namespace crosshatch
