#include "importers/results/rows/copied_rows.h"

#include "models/suite/copied_tests.h"

#include <optional>
#include <vector>

namespace crosshatch {

void shareRowsOfCopies(std::span<Attempt> attempts, TestCatalog& catalog, NameFormTable& nameForms)
{
    std::vector<std::optional<bool>> mayBeCopy;
    for (Attempt& attempt : attempts) {
        if (raw(attempt.nameForm) >= mayBeCopy.size())
            mayBeCopy.resize(std::size_t{raw(attempt.nameForm)} + 1);
        const NameForm& plain = nameForms[attempt.nameForm];
        auto& known = mayBeCopy[raw(attempt.nameForm)];
        if (!known)
            known = plain.device.empty() && !plain.parameter && isCopyClass(plain.className);
        const auto row =
            *known ? sharedRowOf(plain.className, catalog.name(attempt.test)) : std::nullopt;
        if (!row)
            continue;
        const TestGroup own = catalog.placeOf(attempt.test);
        attempt.test =
            catalog.intern(catalog.intern({own.file, own.suites, row->className}), row->name);
        attempt.nameForm = nameForms.intern(
            {plain.file, plain.className, row->device, "_" + row->device, 0, plain.exactName});
    }
}

} // namespace crosshatch
