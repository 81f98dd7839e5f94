#pragma once

#include "models/triage/matrix.h"

#include <QString>

namespace crosshatch {

using SharedCells = std::shared_ptr<const std::vector<CellAddress>>;

/// Cells that no query names, such as those of one cluster.
struct CellScope {
    QString title;
    /// Null for all cells.
    SharedCells cells;

    bool operator==(const CellScope&) const = default;
};

inline CellScope scopeOf(QString title, std::vector<CellAddress> cells)
{
    return {std::move(title), std::make_shared<const std::vector<CellAddress>>(std::move(cells))};
}

/// Sorted. Several are named after the `list` that they were selected in.
CellScope unionOf(std::span<const CellScope> scopes, const QString& list);

} // namespace crosshatch
