#pragma once

#include "importers/python/values/flow.h"
#include "models/domain/test_source.h"

// One entry for `skipOps`: `xfail()`, `skip()` or `decorate()`, the tuple that those return, or a
// call of a project's function that returns either.

namespace crosshatch {

/// Adds nothing if the item is no entry.
void addOpEntry(OperatorTable& table, const Element& item, const Location& location);
/// In `[xfail(name) for name in ("add", "mul")]` each name is an entry, which can go by itself.
Location placeOfEntry(const python::Expr& item);
/// For a tuple that a function builds for each name that it is given: that name, as it is written.
python::Expr nameGivenToTuple(const python::Expr& item);
/// Inductor's tables are turned into such tuples, and their keys are sites already.
bool isOfInductorTable(const python::Expr& item);

} // namespace crosshatch
