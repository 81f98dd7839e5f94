#pragma once

#include "importers/skips/python/names.h"
#include "models/domain/reason_pattern.h"

namespace crosshatch {

/// The text that an expression gives. An omitted one is the empty text.
ReasonPattern reasonOf(const python::Expr& expr);

} // namespace crosshatch
