#include "models/triage/operators/name_facets.h"

#include "models/domain/dtype.h"
#include "models/domain/error.h"
#include "models/triage/operators/operator_families.h"

#include <algorithm>
#include <unordered_map>

namespace crosshatch {
namespace {

/// How many bytes of dtypes end a name that has no device to mark where they start.
std::size_t trailingDtypesSize(std::string_view name)
{
    auto stem = name;
    for (auto shorter = withoutLastDtype(stem); shorter != stem; shorter = withoutLastDtype(stem))
        stem = shorter;
    return name.size() - stem.size();
}

/// How many bytes of a row's name follow the place of its device.
std::size_t tailSizeOf(const Matrix& matrix, std::uint32_t row, std::string_view name)
{
    for (const std::uint32_t column : matrix.columnsOf(row)) {
        const NameForm* nameForm = matrix.nameForm({row, column});
        if (nameForm && !nameForm->token.empty())
            return std::min<std::size_t>(nameForm->tail, name.size());
    }
    return trailingDtypesSize(name);
}

} // namespace

NameFacets::NameFacets(const Matrix& matrix, const std::stop_token& stop)
    : m_functionOfRow(matrix.rowCount()),
      m_opOfRow(matrix.rowCount()),
      m_dtypeOfRow(matrix.rowCount())
{
    const TestCatalog& catalog = matrix.catalog();
    const auto& rows = matrix.rows();
    OperatorFamilies families;
    std::unordered_map<std::string_view, std::uint32_t> dtypeOfTail;
    std::vector<std::uint32_t> stemOfRow(rows.size());
    std::vector<std::string_view> stems;

    for (std::uint32_t row = 0; row < rows.size();) {
        throwIfStopped(stop);
        const GroupId group = catalog.groupOf(rows[row].test);
        const std::size_t firstStem = stems.size();
        std::unordered_map<std::string_view, std::uint32_t> stemIds;
        for (; row < rows.size() && catalog.groupOf(rows[row].test) == group; ++row) {
            const auto name = catalog.name(rows[row].test);
            const auto stem = name.substr(0, name.size() - tailSizeOf(matrix, row, name));
            const auto [known, isNewStem] = stemIds.try_emplace(stem, stems.size());
            if (isNewStem)
                stems.push_back(stem);
            stemOfRow[row] = known->second;
            const auto [tail, isNewTail] = dtypeOfTail.try_emplace(name.substr(stem.size()));
            if (isNewTail)
                tail->second = m_dtypes.intern(leadingDtype(tail->first));
            m_dtypeOfRow[row] = tail->second;
        }
        families.addClass(std::span(stems).subspan(firstStem));
    }

    std::vector<std::pair<std::uint32_t, std::uint32_t>> idsOfStem;
    for (const auto op : families.finish()) {
        const auto stem = stems[idsOfStem.size()];
        const auto end = op.empty() ? stem.find('[', 1) : op.data() - stem.data() - 1;
        idsOfStem.emplace_back(m_functions.intern(stem.substr(0, end)), m_ops.intern(op));
    }
    for (std::uint32_t row = 0; row < rows.size(); ++row)
        std::tie(m_functionOfRow[row], m_opOfRow[row]) = idsOfStem[stemOfRow[row]];
}

} // namespace crosshatch
