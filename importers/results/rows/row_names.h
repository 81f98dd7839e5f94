#pragma once

#include "importers/results/rows/name_form_table.h"
#include "models/domain/attempt.h"
#include "models/domain/test_catalog.h"

namespace crosshatch {

bool mayHaveParameters(const Report& report);

/// Gives each record its row. `devices` may stand in names beside the known ones.
std::vector<Attempt> attemptsOf(const Report& report, std::span<const std::string> devices,
                                TestCatalog& catalog, NameFormTable& nameForms,
                                StringTable& runMessages);

/// What can only be known once all reports have been read, or from the user.
struct RowRules {
    /// Lower-case names of devices beside the known ones.
    std::vector<std::string> devices;
    /// Taken off the front of files.
    std::vector<std::string> prefixes;
};

/// Gives the attempts the rows that their reported names lead to under these rules.
void renameRows(std::span<Attempt> attempts, const RowRules& rules, TestCatalog& catalog,
                NameFormTable& nameForms);

} // namespace crosshatch
