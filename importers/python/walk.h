#pragma once

#include "importers/python/names.h"

#include <functional>

namespace crosshatch::python {

/// A node that is being visited, with the nodes around it.
struct Spot {
    Expr expr;
    const Spot* parent = nullptr;

    /// The nearest one around it of that type, or null.
    const Spot* within(std::string_view type) const;
    /// The name of the nearest `def` or `class` around it; empty if there is none.
    std::string_view nameOfEnclosing(std::string_view type) const;
    /// The keyword that it is the value of, or an item of that value.
    std::string_view keyword() const;
};

/// A child in its scope, which for the body of a `def` or a `class` is a new one.
Expr childIn(const Expr& parent, const Node& child);

/// Visits each node that has children, outer ones first. Bodies that were deferred are passed
/// over, since they say nothing of skips.
void walk(const Expr& root, const std::function<void(const Spot&)>& visit);

inline Expr rootOf(const Module& module)
{
    return {&module.syntax.root, scopeOf(module)};
}

/// What a statement evaluates, returns or assigns; any other node as it is.
Expr evaluatedBy(Expr statement);

/// "c" for `a.b.c` and for `a.b.c(…)`; empty for what has no name.
std::string_view lastName(const Node* node);

} // namespace crosshatch::python
