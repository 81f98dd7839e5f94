#pragma once

#include "importers/python/values/flow.h"

#include <optional>

namespace crosshatch {

/// The items of `range()`, `zip()`, `enumerate()`, `map()`, `itertools.product()` and a string's
/// `split()`. Nothing for other calls, or if their arguments cannot be read in full.
std::optional<std::vector<Element>> itemsOfIterator(const python::Expr& expr,
                                                    const python::Call& call);

/// The collection of collections that `sum()`, `reduce()` or `chain.from_iterable()` joins; an
/// empty Expr for other calls.
python::Expr flattenedBy(const python::Call& call);

} // namespace crosshatch
