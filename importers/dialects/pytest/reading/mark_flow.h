#pragma once

#include "importers/python/names.h"
#include "models/domain/own_mark.h"

namespace crosshatch {

/// A quick look, to pass over code that cannot ask which marks a test has.
bool mayAskForMarks(std::string_view code);

/// Adds the marks on which a skip or an xfail in a hook or a fixture, or in its helpers, depends.
void addMarksReadBy(const python::Expr& function, OwnMarks& marks);

} // namespace crosshatch
