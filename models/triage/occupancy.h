#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace crosshatch {

/// The columns in which each row may have a result, with a dense number for each such cell. Where
/// hundreds of jobs each have tests of their own, nearly all other cells are absent.
class Occupancy {
public:
    Occupancy() = default;
    /// Every row has every column.
    Occupancy(std::uint32_t rows, std::uint32_t columns);
    /// Takes for each column its rows, each once.
    Occupancy(std::uint32_t rows, const std::vector<std::vector<std::uint32_t>>& rowsOfColumns);

    std::size_t slotCount() const { return m_slotCount; }

    std::span<const std::uint32_t> columnsOf(std::uint32_t row) const
    {
        if (m_starts.empty())
            return m_columns;
        return std::span(m_columns).subspan(m_starts[row], m_starts[row + 1] - m_starts[row]);
    }

    std::optional<std::size_t> slotOf(std::uint32_t row, std::uint32_t column) const
    {
        if (m_starts.empty())
            return row * m_columns.size() + column;
        const auto columns = columnsOf(row);
        const auto found = std::lower_bound(columns.begin(), columns.end(), column);
        if (found == columns.end() || *found != column)
            return std::nullopt;
        return m_starts[row] + static_cast<std::size_t>(found - columns.begin());
    }

private:
    std::size_t m_slotCount = 0;
    /// Where each row starts in `m_columns`. Empty if all rows share it.
    std::vector<std::size_t> m_starts;
    std::vector<std::uint32_t> m_columns;
};

} // namespace crosshatch
