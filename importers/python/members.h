#pragma once

#include "importers/python/names.h"

namespace crosshatch::python {

// Each gives an empty Expr if the sources do not tell.

/// What the constructor that is called, or the fields of a dataclass or a named tuple, give to an
/// attribute of the new object.
Expr attributeOfInstance(const Expr& call, std::string_view attribute);

/// What `table[key]` picks from a literal.
Expr pickedItem(const Expr& subscript);

/// A string or an integer that names lead to, or an f-string of such.
std::optional<std::string> plainKey(const Expr& key);

} // namespace crosshatch::python
