#include "importers/results/rows/row_conflicts.h"

#include "models/domain/text.h"
#include "models/suite/backend.h"
#include "models/suite/test_identity.h"

#include <algorithm>
#include <set>

namespace crosshatch {
namespace {

void restoreFullName(Attempt& attempt, TestCatalog& catalog, SpellingTable& spellings)
{
    const Spelling spelling = spellings[attempt.spelling];
    const auto name = spelling.nameWithDevice(catalog.name(attempt.test));
    const auto group = catalog.group(catalog.groupOf(attempt.test));
    attempt.test = catalog.intern(
        catalog.intern({group.file, group.suites, withoutAddresses(spelling.className)}), name);
    // A suffix that only resembled a folder's name was never a device.
    const bool isDevice = isKnownBackend(spelling.device) || standsForPlugins(spelling.device);
    attempt.spelling =
        spellings.intern({spelling.file, spelling.className, isDevice ? spelling.device : "", "", 0,
                          spelling.nameWithAddresses});
}

/// The class suffixes that stand for this column. With none of its own it takes its only
/// accelerator's, since some backends run the CUDA tests unchanged.
std::set<std::string> ownDevices(std::string_view column, const std::set<std::string>& present)
{
    const auto backend = lowered(backendOf(column));
    std::set<std::string> own;
    std::set<std::string> known;
    for (const std::string& device : present) {
        if (isOwnDevice(backend, device))
            own.insert(device);
        else if (isKnownBackend(device) || standsForPlugins(device))
            known.insert(device);
    }
    if (known.size() > 1)
        known.erase("cpu");
    return own.empty() && known.size() == 1 ? known : own;
}

void separateOtherDevices(std::string_view column, std::vector<Attempt>& attempts,
                          TestCatalog& catalog, SpellingTable& spellings)
{
    std::vector<bool> used;
    std::set<std::string> present;
    for (const Attempt& attempt : attempts) {
        used.resize(std::max<std::size_t>(used.size(), raw(attempt.spelling) + 1));
        if (!used[raw(attempt.spelling)])
            present.insert(spellings[attempt.spelling].device);
        used[raw(attempt.spelling)] = true;
    }
    present.erase("");
    const auto own = ownDevices(column, present);
    if (own == present)
        return;
    for (Attempt& attempt : attempts) {
        const std::string& device = spellings[attempt.spelling].device;
        if (!device.empty() && !own.contains(device))
            restoreFullName(attempt, catalog, spellings);
    }
}

/// Where an upstream file and a vendor's version of it both ran, the nearer keeps the row.
void separateVendorFiles(std::span<Attempt> cell, TestCatalog& catalog,
                         const SpellingTable& spellings)
{
    const auto fileOf = [&](const Attempt& one) -> auto& { return spellings[one.spelling].file; };
    if (std::ranges::all_of(cell, [&](auto& one) { return fileOf(one) == fileOf(cell[0]); }))
        return;
    const auto distanceOf = [&](const Attempt& one) { return distanceFromRowFile(fileOf(one)); };
    const int nearest = distanceOf(std::ranges::min(cell, {}, distanceOf));
    for (Attempt& attempt : cell) {
        if (distanceOf(attempt) == nearest)
            continue;
        const std::string name(catalog.name(attempt.test));
        const auto group = catalog.group(catalog.groupOf(attempt.test));
        attempt.test = catalog.intern(
            catalog.intern({plainFile(fileOf(attempt)), group.suites, group.className}), name);
    }
}

} // namespace

void sortByTest(std::vector<Attempt>& attempts)
{
    if (!std::ranges::is_sorted(attempts, {}, &Attempt::test))
        std::ranges::stable_sort(attempts, {}, &Attempt::test);
}

void separateConflictingRows(std::string_view column, std::vector<Attempt>& attempts,
                             TestCatalog& catalog, SpellingTable& spellings)
{
    separateOtherDevices(column, attempts, catalog, spellings);
    sortByTest(attempts);
    if (std::ranges::adjacent_find(attempts, {}, &Attempt::test) == attempts.end())
        return;
    forEachCell(std::span(attempts), [&](std::span<Attempt> cell) {
        if (cell.size() > 1)
            separateVendorFiles(cell, catalog, spellings);
    });
    sortByTest(attempts);

    // What is left is a plain test beside a generated namesake. The plainer one keeps the row.
    const auto shapeOf = [&](const Attempt& attempt) {
        const Spelling& spelling = spellings[attempt.spelling];
        return std::tuple(!spelling.device.empty(), !spelling.token.empty(), spelling.tail);
    };
    forEachCell(std::span(attempts), [&](std::span<Attempt> cell) {
        if (cell.size() == 1)
            return;
        const auto plainest = shapeOf(std::ranges::min(cell, {}, shapeOf));
        for (Attempt& attempt : cell) {
            if (shapeOf(attempt) != plainest)
                restoreFullName(attempt, catalog, spellings);
        }
    });
    sortByTest(attempts);
}

} // namespace crosshatch
