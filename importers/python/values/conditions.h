#pragma once

#include "importers/python/walk.h"
#include "models/domain/condition.h"

namespace crosshatch {

inline Condition undecided()
{
    return Condition::constant(Truth::Unknown);
}

/// When the expression is true. What cannot be read is undecided.
Condition conditionOf(const python::Expr& expr);

/// When a `def` or `lambda` that is given a test's arguments returns something true.
Condition predicateOf(const python::Expr& function);

/// When a `case` clause matches the subject of its `match`.
Condition caseOf(const python::Expr& subject, const python::Expr& clause);

/// What the `if`s around a node say of when it runs.
Condition reachedWhen(const python::Spot& spot);

/// That a fact has the value given, or one of the values in a collection.
Condition factAmong(const std::string& factName, const python::Expr& values);

} // namespace crosshatch
