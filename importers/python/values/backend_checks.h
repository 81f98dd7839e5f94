#pragma once

#include "importers/python/calls.h"
#include "models/domain/condition.h"

#include <optional>

namespace crosshatch {

// How a suite that no dialect knows asks for the current backend. The answer comes from a driver
// or the environment, so it is told by what the suite calls things and compares them with.

/// A backend, or what suites also call one or several, as "hip" and "gpu".
bool isBackendWord(std::string_view word);

/// That the run is on what such a word names.
Condition runsOn(std::string_view word);

/// "hip" for a function named `is_hip` or `is_device_hip`, and "jax" for `is_jax_namespace`.
std::string_view backendAskedBy(std::string_view function);

/// For `is_hip()` and `is_jax(xp)`.
std::optional<Condition> backendCheckOf(const python::Call& call);

/// For `backend() == "hip"`, `accel.NAME in (…)`, `"gpu" in tags()` and `tags() & {…}`, in either
/// order: that `asked` tells the current backend, and that it is one of the `words`.
std::optional<Condition> backendAmong(const python::Expr& asked, const python::Expr& words);

/// The strings of a collection, or the one in its place. Empty unless all are known and one names a
/// backend.
std::vector<std::string> backendWordsIn(const python::Expr& words);

} // namespace crosshatch
