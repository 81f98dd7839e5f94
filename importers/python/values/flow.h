#pragma once

#include "importers/python/calls.h"
#include "models/domain/condition.h"

#include <functional>

namespace crosshatch {

/// An expression that is reached, or is in a collection, only when its condition holds.
struct Element {
    python::Expr expr;
    Condition condition;
};

/// `a` and `b` of `a if test else b`, each with when it is chosen. Empty for anything else.
std::vector<Element> branchesOf(const python::Expr& expr);

/// Whether a `for` over a known collection is gone through once for each item.
enum class Loops : std::uint8_t { Undecided, Unrolled };

/// Visits the tests of `if`s, the simple statements and nested definitions of a function, given the
/// scope inside it. The body of a lambda counts as one statement, and a module as a function.
void forEachStatement(const python::Expr& function, const python::ScopePtr& inside,
                      const std::function<void(const Element&)>& visit,
                      Loops loops = Loops::Undecided);

/// What a call of a `def` or `lambda` may return; nothing if its callee is neither.
std::vector<Element> resultsOf(const python::Call& call, Loops loops = Loops::Undecided);

/// The `yield` nodes that a call of a generator reaches.
std::vector<Element> yieldsOf(const python::Call& call);

} // namespace crosshatch
