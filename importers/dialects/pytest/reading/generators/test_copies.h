#pragma once

#include "importers/python/names.h"

#include <optional>

namespace crosshatch {

/// A call that copies the tests of a template into another class.
struct TestCopy {
    /// The template's `class` statement.
    python::Expr source;
    /// What is added to each name, with its underscore.
    std::string suffix;
    std::string xfailProperty;
};

/// The copy that `make_test_cls_with_patches` makes under that class name, if it makes one.
std::optional<TestCopy> patchedCopyNamed(std::string_view className, const python::Module& module);

} // namespace crosshatch
