#pragma once

#include "importers/dialects/pytest/reading/mechanism.h"

namespace crosshatch {

/// Whether a callee of this name makes an OpInfo, a ModuleInfo, an OptimizerInfo or their like.
bool isInfoClass(std::string_view name);
/// Whether a collection is the `skips=` or the `decorators=` of such a call.
bool isListOfInfo(const python::Spot& collection);
/// What such a call is about, as test names know it.
std::optional<Operator> operatorOf(const python::Call& info);

/// Gives a test the operators of `@ops`, `@modules` or `@optims`, with their `decorators=` and
/// `skips=`. They may be more than the argument holds: filters are not applied.
void readOperators(const python::Expr& operators, TestReading& test);

} // namespace crosshatch
