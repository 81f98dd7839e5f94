#pragma once

#include "importers/dialects/pytest/reading/mechanism.h"

#include <optional>
#include <string_view>

// The classes that `make_test_cls_with_patches` and its like make, through any helpers around them.

namespace crosshatch {

/// What an expression for a class is a copy of. A class that is written out has no steps.
std::optional<TestCopy> copyBehind(const python::Expr& testClass);
/// The copy that a module makes under that name as it is imported, if it makes one.
std::optional<TestCopy> madeClassNamed(std::string_view className, const python::Module& module);

} // namespace crosshatch
