#pragma once

#include "importers/python/names.h"
#include "models/domain/own_mark.h"

namespace crosshatch {

/// Each conftest.py above a file, the nearest first, and the plugins that those name.
std::vector<const python::Module*> conftestsAbove(const python::Module& module);

/// Null unless the statement is a fixture.
const python::Node* fixtureDecorator(const python::Node& statement);

/// The marks that act on the tests of a file: those that crosshatch.toml declares, and those that
/// its hooks and fixtures read.
std::shared_ptr<const OwnMarks> ownMarksOf(const python::Module& module);

} // namespace crosshatch
