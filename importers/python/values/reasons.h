#pragma once

#include "importers/python/names.h"
#include "models/domain/reason_pattern.h"

namespace crosshatch {

/// The text that an expression gives. An omitted one is the empty text.
ReasonPattern reasonOf(const python::Expr& expr);

/// That of the argument `reason`, or of the one at that position.
ReasonPattern reasonAt(const python::Arguments& arguments, std::size_t position);

} // namespace crosshatch
