#include "models/triage/query/selection.h"

#include "models/domain/parallel.h"
#include "models/suite/backend.h"
#include "models/triage/query/filters.h"

#include <algorithm>

namespace crosshatch {
namespace {

constexpr std::uint32_t rowsPerSlice = 8 * testsPerChunk;

/// What is kept of some consecutive rows.
struct Slice {
    std::vector<std::uint32_t> rows;
    std::size_t resultCount = 0;
};

Slice sift(const Matrix& matrix, const RowFilter& shared, std::uint32_t first, std::uint32_t end,
           std::span<std::uint8_t> kept)
{
    // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): a filter remembers its answers.
    const RowFilter rowFilter = shared;
    const std::size_t columns = matrix.columnCount();
    Slice slice;
    for (std::uint32_t row = first; row < end; ++row) {
        const RowMask cells = kept.subspan(row * columns, columns);
        rowFilter(row, cells);
        if (std::ranges::find(cells, 1) == cells.end())
            continue;
        slice.rows.push_back(row);
        for (CellAddress at{row, 0}; at.column < columns; ++at.column)
            slice.resultCount +=
                cells[at.column] != 0 && (matrix.after(at) || matrix.before(at)) ? 1 : 0;
    }
    return slice;
}

} // namespace

std::vector<bool> columnsNamed(const Matrix& matrix, const std::vector<std::string>& devices)
{
    std::vector<std::string> columns;
    std::ranges::transform(matrix.columns(), std::back_inserter(columns),
                           &Matrix::ColumnView::name);
    return columnsNamed(columns, devices);
}

Selection::Selection(const Matrix& matrix, const Filter& filter, const std::stop_token& stop)
    : m_kept(matrix.rows().size() * matrix.columns().size(), filter.within ? 0 : 1),
      m_columns(matrix.columns().size())
{
    const auto named = columnsNamed(matrix, filter.devices);
    const std::vector<std::uint8_t> wanted(named.begin(), named.end());
    if (filter.within) {
        for (const CellAddress at : *filter.within)
            m_kept[at.row * m_columns + at.column] = wanted[at.column];
    } else if (std::ranges::count(wanted, 0) > 0) {
        for (std::size_t at = 0; at < m_kept.size(); at += m_columns)
            std::ranges::copy(wanted, m_kept.data() + at);
    }
    const RowFilter rowFilter = compileQuery(matrix, filter.query, filter.facts);
    std::vector<Slice> slices((matrix.rowCount() + rowsPerSlice - 1) / rowsPerSlice);
    forEachInParallel(slices.size(), [&](std::size_t number) {
        throwIfStopped(stop);
        const auto first = static_cast<std::uint32_t>(number * rowsPerSlice);
        const auto end = std::min(first + rowsPerSlice, matrix.rowCount());
        slices[number] = sift(matrix, rowFilter, first, end, m_kept);
    });
    for (const Slice& slice : slices) {
        m_rows.insert(m_rows.end(), slice.rows.begin(), slice.rows.end());
        m_resultCount += slice.resultCount;
    }
}

} // namespace crosshatch
