#pragma once

#include "importers/python/names.h"

#include <optional>

namespace crosshatch {

/// A string, number, dtype, `True`, `False` or `None`, as the value of a fact.
std::optional<std::string> constantOf(const python::Expr& expr);

/// Whether it is a name in a module of dtypes. Other imported names, such as `np.add.__name__`, may
/// be constants too.
bool namesDtype(const python::Value& value);

/// Whether an optional argument was left out, or given as `None`.
bool isOmitted(const python::Expr& argument);

} // namespace crosshatch
