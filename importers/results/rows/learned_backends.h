#pragma once

#include "importers/results/rows/name_form_table.h"
#include "models/domain/attempt.h"
#include "models/domain/test_catalog.h"
#include "models/suite/device_parameters.h"

#include <functional>

namespace crosshatch {

/// Each with the name of its parameter.
using NamedValues = std::vector<std::pair<std::string, std::string>>;
/// What the sources give to the parameters of a test function.
using DeclaredValues = std::function<NamedValues(const NameForm&, std::string_view function)>;

/// Finds the backends that no dialect knows: values that stand where known ones do in other cases
/// of a test, and those of a parameter that is named for a backend.
BackendValues learnBackends(std::span<const std::span<const Attempt>> results,
                            std::span<const Recording* const> recordings,
                            const DeclaredValues& declared, const TestCatalog& catalog,
                            const NameFormTable& nameForms);

} // namespace crosshatch
