#include "models/items/cell_scope.h"

#include <QObject>

namespace crosshatch {

CellScope unionOf(std::span<const CellScope> scopes, const QString& list)
{
    std::vector<CellAddress> cells;
    for (const CellScope& scope : scopes)
        cells.insert(cells.end(), scope.cells->begin(), scope.cells->end());
    std::ranges::sort(cells);
    cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
    return scopeOf(scopes.size() == 1 ? scopes.front().title
                                      : QObject::tr("%1: %2 selected").arg(list).arg(scopes.size()),
                   std::move(cells));
}

} // namespace crosshatch
