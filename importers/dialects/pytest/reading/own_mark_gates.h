#pragma once

#include "importers/python/names.h"
#include "models/domain/skip_site.h"

namespace crosshatch {

/// What an expression does by the project's own marks, which it is or which it has a helper make.
std::vector<Gate> gatesOfOwnMarks(const python::Expr& decorator);

} // namespace crosshatch
