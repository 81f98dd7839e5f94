#pragma once

#include "models/domain/generated_test.h"
#include "models/suite/test_identity.h"

namespace crosshatch {

/// Finds the `def` behind a reported name, and what the rest of the name says. `columnDevice` is
/// the device of a test that names none. Nothing if no function of the class fits.
std::optional<GeneratedTest> traceGeneratedName(std::shared_ptr<const TestClass> testClass,
                                                const NameForm& nameForm, std::string_view name,
                                                std::string_view columnDevice);

/// What a name says of its device and dtype, without its `def`.
Facts factsOfName(const NameForm& nameForm, std::string_view name);

} // namespace crosshatch
