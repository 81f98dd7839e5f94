#pragma once

#include "importers/python/vocabulary.h"

namespace crosshatch {

/// The fact that an expression stands for, such as a parameter or the device of the run.
Subject subjectOf(const python::Expr& expr);

/// Whether a top-level variable holds the device under test, by its name or by how it is used.
bool holdsDevice(std::string_view name, const python::Value& value, const python::Module& user);

} // namespace crosshatch
