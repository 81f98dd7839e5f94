#include "models/triage/cell_keys.h"

#include <algorithm>
#include <unordered_map>

namespace crosshatch {

CellKey keyOf(const Matrix& matrix, CellAddress at)
{
    const TestCatalog& catalog = matrix.catalog();
    const TestId test = matrix.rows()[at.row].test;
    const auto [file, suites, className] = catalog.placeOf(test);
    return {std::string(file), std::string(suites), std::string(className),
            std::string(catalog.name(test)), matrix.columns()[at.column].name};
}

std::vector<LocatedKey> locateKeys(const Matrix& matrix, std::span<const CellKey> keys)
{
    std::vector<LocatedKey> located;
    if (keys.empty())
        return located;
    std::unordered_multimap<std::string_view, std::size_t> byName;
    for (std::size_t key = 0; key < keys.size(); ++key)
        byName.emplace(keys[key].name, key);

    const TestCatalog& catalog = matrix.catalog();
    const auto collect = [&](std::uint32_t row, TestId test, bool moved) {
        for (auto [entry, end] = byName.equal_range(catalog.name(test)); entry != end; ++entry) {
            const CellKey& key = keys[entry->second];
            const auto column =
                std::ranges::find(matrix.columns(), key.column, &Matrix::ColumnView::name);
            if (column != matrix.columns().end()
                && catalog.placeOf(test) == TestGroup{key.file, key.suites, key.className}) {
                const auto number = static_cast<std::uint32_t>(column - matrix.columns().begin());
                located.push_back({entry->second, {row, number}, moved});
            }
        }
    };
    for (std::uint32_t row = 0; row < matrix.rowCount(); ++row) {
        const auto [test, baseTest] = matrix.rows()[row];
        collect(row, test, false);
        if (baseTest != test)
            collect(row, baseTest, true);
    }
    std::ranges::sort(located, {},
                      [](const LocatedKey& one) { return std::pair(one.at, one.moved); });
    return located;
}

} // namespace crosshatch
