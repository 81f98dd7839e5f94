#include "models/triage/occupancy.h"

#include <numeric>

namespace crosshatch {

Occupancy::Occupancy(std::uint32_t rows, std::uint32_t columns)
    : m_slotCount(std::size_t{rows} * columns), m_columns(columns)
{
    std::iota(m_columns.begin(), m_columns.end(), 0);
}

Occupancy::Occupancy(std::uint32_t rows,
                     const std::vector<std::vector<std::uint32_t>>& rowsOfColumns)
    : m_starts(std::size_t{rows} + 1)
{
    for (const auto& ofColumn : rowsOfColumns) {
        for (const std::uint32_t row : ofColumn)
            ++m_starts[row + 1];
    }
    std::partial_sum(m_starts.begin(), m_starts.end(), m_starts.begin());
    m_slotCount = m_starts.back();
    m_columns.resize(m_slotCount);
    auto next = m_starts;
    for (std::uint32_t column = 0; column < rowsOfColumns.size(); ++column) {
        for (const std::uint32_t row : rowsOfColumns[column])
            m_columns[next[row]++] = column;
    }
}

} // namespace crosshatch
