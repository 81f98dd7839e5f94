#include "models/triage/gap/op_grid.h"

#include "models/triage/operators/name_facets.h"

#include <algorithm>
#include <numeric>

namespace crosshatch {

OpGrid tallyOps(const Matrix& matrix, const NameFacets& facets, std::uint32_t column)
{
    const std::size_t dtypeCount = facets.dtypes().size();
    std::vector<Tally> tiles(facets.ops().size() * dtypeCount);
    // For each operator: its red cells, and the others that are not green.
    std::vector<std::pair<int, int>> trouble(facets.ops().size());
    std::vector<bool> hasResult(facets.ops().size());
    for (std::uint32_t row = 0; row < matrix.rowCount(); ++row) {
        const auto op = facets.opId(row);
        if (op == 0)
            continue;
        const Outcome outcome = matrix.after({row, column}).outcome;
        Tally& tile = tiles[op * dtypeCount + facets.dtypeId(row)];
        ++tile.outcomes[raw(outcome)];
        ++tile.kept;
        (isRed(outcome) ? trouble[op].first : trouble[op].second) += isGreen(outcome) ? 0 : 1;
        hasResult[op] = hasResult[op] || outcome != Outcome::Absent;
    }

    std::vector<std::uint32_t> ops(facets.ops().size() - 1);
    std::iota(ops.begin(), ops.end(), 1);
    std::erase_if(ops, [&](auto op) { return !hasResult[op]; });
    std::ranges::sort(ops, {}, [&](auto op) {
        return std::tuple(-trouble[op].first, -trouble[op].second, facets.ops()[op]);
    });
    std::vector<std::uint32_t> dtypes(dtypeCount);
    std::iota(dtypes.begin(), dtypes.end(), 0);
    std::erase_if(dtypes, [&](auto dtype) {
        return std::ranges::none_of(
            ops, [&](auto op) { return tiles[op * dtypeCount + dtype].kept > 0; });
    });
    // By family, and then by size: "int8" comes before "int16".
    std::ranges::sort(dtypes, {}, [&](auto dtype) {
        const auto name = facets.dtypes()[dtype];
        return std::tuple(name.empty(), name.substr(0, name.find_first_of("0123456789")),
                          name.size(), name);
    });

    OpGrid grid;
    for (const auto dtype : dtypes)
        grid.dtypes.emplace_back(facets.dtypes()[dtype]);
    for (const auto op : ops) {
        grid.ops.emplace_back(facets.ops()[op]);
        for (const auto dtype : dtypes)
            grid.tiles.push_back(tiles[op * dtypeCount + dtype]);
    }
    return grid;
}

std::vector<CellAddress> cellsOfTile(const Matrix& matrix, const NameFacets& facets,
                                     std::uint32_t column, std::string_view op,
                                     std::string_view dtype)
{
    std::vector<CellAddress> cells;
    for (std::uint32_t row = 0; row < matrix.rowCount(); ++row) {
        if (facets.op(row) == op && facets.dtype(row) == dtype)
            cells.push_back({row, column});
    }
    return cells;
}

} // namespace crosshatch
