#include "importers/results/rows/row_conflicts.h"

#include "models/domain/text.h"
#include "models/suite/backend.h"
#include "models/suite/test_identity.h"

#include <algorithm>
#include <numeric>
#include <set>

namespace crosshatch {
namespace {

void restoreFullName(Attempt& attempt, TestCatalog& catalog, NameFormTable& nameForms)
{
    const NameForm nameForm = nameForms[attempt.nameForm];
    const auto name = nameForm.nameWithDevice(catalog.name(attempt.test));
    const auto group = catalog.placeOf(attempt.test);
    attempt.test = catalog.intern(
        catalog.intern({group.file, group.suites, withoutAddresses(nameForm.className)}), name);
    // A suffix that only resembled a folder's name was never a device.
    const bool isDevice = isKnownBackend(nameForm.device) || standsForPlugins(nameForm.device);
    attempt.nameForm =
        nameForms.intern({nameForm.file, nameForm.className, isDevice ? nameForm.device : "", "", 0,
                          nameForm.exactName, nameForm.parameter.keptInRow()});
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
                          TestCatalog& catalog, NameFormTable& nameForms)
{
    std::vector<bool> used;
    std::set<std::string> present;
    for (const Attempt& attempt : attempts) {
        used.resize(std::max<std::size_t>(used.size(), raw(attempt.nameForm) + 1));
        if (!used[raw(attempt.nameForm)])
            present.insert(nameForms[attempt.nameForm].device);
        used[raw(attempt.nameForm)] = true;
    }
    present.erase("");
    const auto own = ownDevices(column, present);
    if (own == present)
        return;
    for (Attempt& attempt : attempts) {
        const std::string& device = nameForms[attempt.nameForm].device;
        if (!device.empty() && !own.contains(device))
            restoreFullName(attempt, catalog, nameForms);
    }
}

/// Where an upstream file and a vendor's version of it both ran, the nearer keeps the row.
void separateVendorFiles(std::span<Attempt> cell, TestCatalog& catalog,
                         const NameFormTable& nameForms)
{
    const auto fileOf = [&](const Attempt& one) -> auto& { return nameForms[one.nameForm].file; };
    if (std::ranges::all_of(cell, [&](auto& one) { return fileOf(one) == fileOf(cell[0]); }))
        return;
    const auto distanceOf = [&](const Attempt& one) { return distanceFromRowFile(fileOf(one)); };
    const int nearest = distanceOf(std::ranges::min(cell, {}, distanceOf));
    for (Attempt& attempt : cell) {
        if (distanceOf(attempt) == nearest)
            continue;
        const std::string name(catalog.name(attempt.test));
        const auto group = catalog.placeOf(attempt.test);
        attempt.test = catalog.intern(
            catalog.intern({plainFile(fileOf(attempt)), group.suites, group.className}), name);
    }
}

} // namespace

void sortByTest(std::vector<Attempt>& attempts)
{
    if (std::ranges::is_sorted(attempts, {}, &Attempt::test))
        return;
    const auto [lowest, highest] = std::ranges::minmax(attempts, {}, &Attempt::test);
    const std::size_t range = raw(highest.test) - raw(lowest.test) + 1;
    if (range > 8 * attempts.size())
        return void(std::ranges::stable_sort(attempts, {}, &Attempt::test));
    // A column holds most of the tests, so their places can be counted.
    std::vector<std::uint32_t> places(range + 1);
    for (const Attempt& attempt : attempts)
        ++places[raw(attempt.test) - raw(lowest.test) + 1];
    std::partial_sum(places.begin(), places.end(), places.begin());
    std::vector<Attempt> sorted(attempts.size());
    for (const Attempt& attempt : attempts)
        sorted[places[raw(attempt.test) - raw(lowest.test)]++] = attempt;
    attempts = std::move(sorted);
}

void separateConflictingRows(std::string_view column, std::vector<Attempt>& attempts,
                             TestCatalog& catalog, NameFormTable& nameForms)
{
    separateOtherDevices(column, attempts, catalog, nameForms);
    sortByTest(attempts);
    if (std::ranges::adjacent_find(attempts, {}, &Attempt::test) == attempts.end())
        return;
    forEachCell(std::span(attempts), [&](std::span<Attempt> cell) {
        if (cell.size() > 1)
            separateVendorFiles(cell, catalog, nameForms);
    });
    sortByTest(attempts);

    // What is left is a plain test beside a generated namesake. The plainer one keeps the row.
    const auto shapeOf = [&](const Attempt& attempt) {
        const NameForm& nameForm = nameForms[attempt.nameForm];
        return std::tuple(!nameForm.device.empty(), !nameForm.token.empty(), nameForm.tail,
                          nameForm.parameter.text, nameForm.parameter.tail);
    };
    forEachCell(std::span(attempts), [&](std::span<Attempt> cell) {
        if (cell.size() == 1)
            return;
        const auto plainest = shapeOf(std::ranges::min(cell, {}, shapeOf));
        for (Attempt& attempt : cell) {
            if (shapeOf(attempt) != plainest)
                restoreFullName(attempt, catalog, nameForms);
        }
    });
    sortByTest(attempts);
}

} // namespace crosshatch
