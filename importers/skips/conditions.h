#pragma once

#include "importers/skips/python/names.h"
#include "models/domain/condition.h"

#include <optional>

namespace crosshatch {

inline Condition undecided()
{
    return Condition::constant(Truth::Unknown);
}

/// When the expression is true. What cannot be read is undecided.
Condition conditionOf(const python::Expr& expr);

/// That a fact has the value given, or one of the values in a collection.
Condition factAmong(const std::string& factName, const python::Expr& values);

/// A string, number, dtype, `True`, `False` or `None`, as the value of a fact.
std::optional<std::string> constantOf(const python::Expr& expr);

/// Whether an optional argument was left out, or given as `None`.
bool isOmitted(const python::Expr& argument);

/// Whether a top-level variable of this name conventionally holds the device under test.
bool isDeviceVariable(std::string_view name);

} // namespace crosshatch
