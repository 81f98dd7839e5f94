#pragma once

#include "models/triage/matrix.h"

namespace crosshatch {

/// The function, operator and dtype of each row, as far as the names of a matrix tell. Immutable.
///
/// A name has an operator only as one of a family: names of one class that differ in nothing but
/// a known operator. A lone `test_add` has none.
class NameFacets {
public:
    NameFacets() = default;
    explicit NameFacets(const Matrix& matrix, const std::stop_token& stop = {});

    /// The name less its operator, its dtypes and pytest's `[...]`: "test_out".
    std::string_view function(std::uint32_t row) const { return m_functions[functionId(row)]; }
    /// As test names spell it, with underscores for dots. Empty if the name does not tell.
    std::string_view op(std::uint32_t row) const { return m_ops[opId(row)]; }
    /// The first, if the name has several. Empty if it has none.
    std::string_view dtype(std::uint32_t row) const { return m_dtypes[dtypeId(row)]; }

    /// Dense indexes of the tables below, in which zero is the empty text. Classes share them.
    std::uint32_t functionId(std::uint32_t row) const { return m_functionOfRow[row]; }
    std::uint32_t opId(std::uint32_t row) const { return m_opOfRow[row]; }
    std::uint32_t dtypeId(std::uint32_t row) const { return m_dtypeOfRow[row]; }
    const StringTable& functions() const { return m_functions; }
    const StringTable& ops() const { return m_ops; }
    const StringTable& dtypes() const { return m_dtypes; }

private:
    StringTable m_functions = tableWithEmptyString();
    StringTable m_ops = tableWithEmptyString();
    StringTable m_dtypes = tableWithEmptyString();
    std::vector<std::uint32_t> m_functionOfRow;
    std::vector<std::uint32_t> m_opOfRow;
    std::vector<std::uint32_t> m_dtypeOfRow;
};

} // namespace crosshatch
