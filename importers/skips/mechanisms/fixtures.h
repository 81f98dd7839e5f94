#pragma once

#include "importers/skips/python/names.h"

namespace crosshatch {

/// The `def`s of the pytest fixtures that a test asks for, and of those that they ask for.
std::vector<python::Expr> fixturesOf(const python::Expr& function);

/// Those with `autouse` in a scope, and in the conftest.py files above a module's scope.
std::vector<python::Expr> automaticFixturesOf(const python::ScopePtr& scope);

/// The hooks of those conftest.py files that can skip a test or mark it.
std::vector<python::Expr> hooksAbove(const python::Module& module);

} // namespace crosshatch
