#pragma once

#include "importers/python/walk.h"

namespace crosshatch {

/// Visits the calls outside any class, which is where classes are put to use. Only the top-level
/// statements that hold one of the `signs` are looked into.
void forEachOuterCall(const python::Module& module, std::initializer_list<std::string_view> signs,
                      const std::function<void(const python::Spot&)>& visit);

/// Whether an argument is the class, or a loop variable that may be.
bool namesClass(const python::Spot& call, const python::Expr& argument, std::string_view className);

/// The `class` statement that an argument stands for, else an empty Expr.
python::Expr classBehind(const python::Expr& argument);

} // namespace crosshatch
