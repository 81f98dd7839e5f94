#include "models/triage/selection.h"

#include "models/domain/backend.h"
#include "models/domain/text.h"
#include "models/triage/query/compile.h"

#include <algorithm>

namespace crosshatch {

std::vector<bool> columnsNamed(const Matrix& matrix, const std::vector<std::string>& devices)
{
    std::vector<std::string> columns;
    std::ranges::transform(matrix.columns(), std::back_inserter(columns),
                           &Matrix::ColumnView::name);
    return columnsNamed(columns, devices);
}

Selection::Selection(const Matrix& matrix, const Filter& filter, const std::stop_token& stop)
    : m_kept(matrix.rows().size() * matrix.columns().size()), m_columns(matrix.columns().size())
{
    const auto named = columnsNamed(matrix, filter.devices);
    const std::vector<std::uint8_t> wanted(named.begin(), named.end());
    if (filter.within) {
        for (const CellAddress at : *filter.within)
            m_kept[at.row * m_columns + at.column] = wanted[at.column];
    }
    const Sieve sieve = compileQuery(matrix, filter.query, filter.facts);
    for (std::uint32_t row = 0; row < matrix.rowCount(); ++row) {
        if (row % testsPerChunk == 0)
            throwIfStopped(stop);
        const RowMask cells(m_kept.data() + row * m_columns, m_columns);
        if (!filter.within)
            std::ranges::copy(wanted, cells.begin());
        sieve(row, cells);
        if (std::ranges::find(cells, 1) == cells.end())
            continue;
        m_rows.push_back(row);
        for (CellAddress at{row, 0}; at.column < m_columns; ++at.column)
            m_resultCount +=
                cells[at.column] != 0 && (matrix.after(at) || matrix.before(at)) ? 1 : 0;
    }
}

} // namespace crosshatch
