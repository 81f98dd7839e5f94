#include "models/triage/compared_cells.h"

#include <algorithm>
#include <tuple>

namespace crosshatch {

std::vector<ComparedCell> resultsOfRow(const Matrix& matrix, std::uint32_t row)
{
    std::vector<ComparedCell> results;
    for (CellAddress at{row, 0}; at.column < matrix.columnCount(); ++at.column) {
        for (const ComparedCell cell : {ComparedCell{at, true}, ComparedCell{at, false}}) {
            if (cell.resultIn(matrix))
                results.push_back(cell);
        }
    }
    return results;
}

std::optional<ComparedCell> bestCounterpart(const Matrix& matrix, ComparedCell cell,
                                            std::uint32_t reference)
{
    auto others = resultsOfRow(matrix, cell.at.row);
    std::erase(others, cell);
    if (others.empty())
        return std::nullopt;
    return std::ranges::max(others, {}, [&](ComparedCell other) {
        const Outcome outcome = other.resultIn(matrix).outcome;
        const bool differs = outcome != cell.resultIn(matrix).outcome;
        return std::tuple(differs, differs && isGreen(outcome), other.at == cell.at, !other.atBase,
                          other.at.column == reference);
    });
}

} // namespace crosshatch
