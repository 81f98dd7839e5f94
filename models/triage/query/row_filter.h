#pragma once

#include "models/triage/matrix.h"
#include "models/triage/query/query.h"

#include <functional>
#include <span>

namespace crosshatch {

/// One byte for each column of a row: whether its cell is still kept.
using RowMask = std::span<std::uint8_t>;

/// Clears the cells of a row for which a condition does not hold. Working a row at a time lets a
/// term on the test's name be tried once, and not for each cell. It may remember answers, so each
/// thread needs a copy.
using RowFilter = std::function<void(std::uint32_t row, RowMask cells)>;

template <typename Holds>
RowFilter filterByRow(Holds holds)
{
    return [holds](std::uint32_t row, RowMask cells) mutable {
        if (!holds(row))
            std::ranges::fill(cells, 0);
    };
}

template <typename Holds>
RowFilter filterByCell(Holds holds)
{
    return [holds](std::uint32_t row, RowMask cells) mutable {
        for (std::uint32_t column = 0; column < cells.size(); ++column)
            cells[column] = cells[column] != 0 && holds(CellAddress{row, column});
    };
}

/// Asks a question once for each key, and remembers.
class Answers {
public:
    explicit Answers(std::size_t keyCount) : m_answers(keyCount) {}

    template <typename Ask>
    bool of(std::size_t key, Ask ask)
    {
        auto& answer = m_answers[key];
        if (!answer)
            answer = ask();
        return *answer;
    }

private:
    std::vector<std::optional<bool>> m_answers;
};

} // namespace crosshatch
