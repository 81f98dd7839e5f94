#pragma once

#include "models/patch/editing.h"

namespace crosshatch {

/// The site, less the `@` of a decorator. Null unless the source of every freed test is known.
const python::Node* appliedCode(const Freeing& freeing, SyntaxTrees& syntax);

/// As an operand of `and`.
std::string operandText(const python::Node& code);

} // namespace crosshatch
