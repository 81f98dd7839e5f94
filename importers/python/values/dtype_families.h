#pragma once

#include "importers/python/names.h"

namespace crosshatch {

/// Adds the dtypes of a call such as `floating_types_and(torch.half)`. False if the expression is
/// no such call, or if some of its dtypes cannot be read.
bool addDtypeFamily(const python::Expr& expr, std::vector<std::string>& dtypes);

bool isDtypeFamily(std::string_view functionName);

} // namespace crosshatch
