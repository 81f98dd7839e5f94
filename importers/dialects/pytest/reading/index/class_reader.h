#pragma once

#include "importers/dialects/pytest/reading/mechanism.h"

namespace crosshatch {

// These show a class, its tests and its module to the mechanisms.

/// `definition` is a `class` statement with its decorators; `module` is where it was collected,
/// under `name`.
TestClass readClass(const python::Module& module, std::string_view name,
                    const python::Expr& definition, MechanismCaches& caches);
/// A class that is made of nothing but a copy.
TestClass readCopy(const python::Module& module, std::string_view name, const TestCopy& copy,
                   MechanismCaches& caches);
TestClass readPlainFunctions(const python::Module& module, MechanismCaches& caches);

} // namespace crosshatch
