#include "models/triage/cell_keys.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "models/domain/text.h"
#include "models/suite/backend.h"
#include "models/suite/copied_tests.h"

namespace crosshatch {

CellKey keyOfTest(const TestCatalog& catalog, TestId test, const std::string& column)
{
    const auto [file, suites, className] = catalog.placeOf(test);
    return {std::string(file), std::string(suites), std::string(className),
            std::string(catalog.name(test)), column};
}

CellKey keyOf(const Matrix& matrix, CellAddress at)
{
    return keyOfTest(matrix.catalog(), matrix.rows()[at.row].test,
                     matrix.columns()[at.column].name);
}

std::optional<CellKey> otherKeyOf(const Matrix& matrix, CellAddress at)
{
    const auto [nameForm, name] = matrix.reported(at);
    const auto shared = nameForm ? sharedRowOf(nameForm->className, name) : std::nullopt;
    if (!shared)
        return std::nullopt;
    CellKey key = keyOf(matrix, at);
    const bool isShared = !nameForm->token.empty();
    // The copies for another device than the column's have always kept their full names.
    if (const auto backend = backendOf(key.column);
        !isShared
        && (isKnownBackend(backend) ? !isOwnDevice(backend, shared->device)
                                    : !nameForm->device.empty()))
        return std::nullopt;
    key.className = isShared ? nameForm->className : shared->className;
    key.name = isShared ? name : shared->name;
    return key;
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
    const auto collectCopies = [&](std::uint32_t row) {
        for (CellAddress at{row, 0}; at.column < matrix.columnCount(); ++at.column) {
            const auto other = otherKeyOf(matrix, at);
            if (!other)
                continue;
            for (auto [entry, end] = byName.equal_range(other->name); entry != end; ++entry) {
                if (keys[entry->second] == *other)
                    located.push_back({entry->second, at, true});
            }
        }
    };
    std::unordered_set<std::string_view> stems;
    for (const CellKey& key : keys)
        stems.insert(beforeLast(key.name, '_'));
    for (std::uint32_t row = 0; row < matrix.rowCount(); ++row) {
        const auto [test, baseTest] = matrix.rows()[row];
        collect(row, test, false);
        if (baseTest != test)
            collect(row, baseTest, true);
        // The two names of a copy differ by their last word.
        if (const auto name = catalog.name(test);
            stems.contains(name) || byName.contains(beforeLast(name, '_')))
            collectCopies(row);
    }
    std::ranges::sort(located, {},
                      [](const LocatedKey& one) { return std::pair(one.at, one.moved); });
    return located;
}

} // namespace crosshatch
