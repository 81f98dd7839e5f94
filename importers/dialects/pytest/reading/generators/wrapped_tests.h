#pragma once

#include "importers/python/names.h"

namespace crosshatch {

/// What `test_a = outer(inner(test_a))` is made of.
struct WrappedTest {
    /// The calls, outermost first; none for a plain `def`.
    std::vector<python::Expr> wrappers;
    /// The `def` with its decorators; empty if the value is no function.
    python::Expr definition;
};

WrappedTest unwrapTest(python::Value value);

} // namespace crosshatch
