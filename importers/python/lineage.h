#pragma once

#include "importers/python/names.h"

namespace crosshatch::python {

/// The `def` or `class` beneath any decorators.
Expr undecorated(const Expr& definition);

/// A class and then its bases, each with its decorators, in the order in which Python looks for a
/// method. Bases whose source is not read are left out.
std::vector<Expr> lineageOf(const Expr& classDefinition);

/// A `def` of the class itself, else an empty Expr.
Expr methodOf(const Expr& classDefinition, std::string_view name);
/// That of the first class of a lineage that has one.
Expr methodIn(const std::vector<Expr>& lineage, std::string_view name);

/// What `test_a = outer(inner(test_a))` is made of.
struct WrappedTest {
    /// The calls, outermost first; none for a plain `def`.
    std::vector<Expr> wrappers;
    /// The `def` with its decorators; empty if the value is no function.
    Expr definition;
};

WrappedTest unwrapTest(Value value);

} // namespace crosshatch::python
