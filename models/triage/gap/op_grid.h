#pragma once

#include "models/triage/outline/row_outline.h"

namespace crosshatch {

/// One column's outcomes by operator and dtype.
struct OpGrid {
    /// Those with the most red first, and then the least green.
    std::vector<std::string> ops;
    /// An empty one stands for tests whose names have none.
    std::vector<std::string> dtypes;
    std::vector<Tally> tiles;

    const Tally& at(std::size_t op, std::size_t dtype) const
    {
        return tiles[op * dtypes.size() + dtype];
    }
};

/// Tests that only other columns have count as absent. An operator with no result is left out.
OpGrid tallyOps(const Matrix& matrix, const NameFacets& facets, std::uint32_t column);
/// The cells that one tile counts.
std::vector<CellAddress> cellsOfTile(const Matrix& matrix, const NameFacets& facets,
                                     std::uint32_t column, std::string_view op,
                                     std::string_view dtype);

} // namespace crosshatch
