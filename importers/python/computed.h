#pragma once

#include "importers/python/names.h"

namespace crosshatch::python {

/// An expression that no file spells out, such as an item of `range(3)`. In `code`, the names `_0`,
/// `_1`, … stand for the values. It is located at `source`, which computes it.
Expr computed(const Expr& source, const std::string& code, const std::vector<Expr>& values = {});

/// A tuple of the values.
Expr computedTuple(const Expr& source, const std::vector<Expr>& values);

bool isComputed(const Expr& expr);

/// The value that `_0` stands for; any other expression as it is.
Expr withoutPlaceholder(const Expr& expr);

} // namespace crosshatch::python
