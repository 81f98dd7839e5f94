#pragma once

#include "models/triage/matrix.h"
#include "models/triage/query/facts.h"

namespace crosshatch {

struct Filter {
    /// Column names or backends; empty keeps all.
    std::vector<std::string> devices;
    Query query;
    QueryFacts facts;
    /// Unless it is null, only these cells can be kept.
    std::shared_ptr<const std::vector<CellAddress>> within;
};

/// For each column, whether it is one of the devices. Throws Error for one that the matrix lacks.
std::vector<bool> columnsNamed(const Matrix& matrix, const std::vector<std::string>& devices);

/// The cells of a matrix that a filter keeps.
class Selection {
public:
    Selection() = default;
    /// Throws Error for a device that the matrix lacks.
    Selection(const Matrix& matrix, const Filter& filter, const std::stop_token& stop = {});

    /// Those with at least one kept cell, in the matrix's order.
    const std::vector<std::uint32_t>& rows() const { return m_rows; }
    bool keeps(CellAddress at) const { return m_kept[at.row * m_columns + at.column] != 0; }
    /// Counts only cells that have a result in either run.
    std::size_t resultCount() const { return m_resultCount; }

    template <typename Visit>
    void forEachCell(Visit visit) const
    {
        for (const std::uint32_t row : m_rows) {
            for (std::uint32_t column = 0; column < m_columns; ++column) {
                if (keeps({row, column}))
                    visit(CellAddress{row, column});
            }
        }
    }

private:
    std::vector<std::uint32_t> m_rows;
    std::vector<std::uint8_t> m_kept;
    std::size_t m_columns = 0;
    std::size_t m_resultCount = 0;
};

} // namespace crosshatch
