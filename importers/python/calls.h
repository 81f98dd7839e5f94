#pragma once

#include "importers/python/names.h"

namespace crosshatch::python {

struct Call {
    Value callee;
    Arguments arguments;

    /// The last part of the callee's dotted name, or the name of its `def` or `class`.
    std::string_view calleeName() const;
};

/// Reads a `call` node. A callee made by `functools.partial` is replaced by what it wraps.
Call readCall(const Expr& call);

/// What `*args` or `**kwargs` of that name took in a scope or around it, or null.
const Arguments* packNamed(std::string_view name, const Scope* scope);

/// The scope of a `def` or `lambda` when it is given these arguments.
ScopePtr enter(const Expr& function, const Arguments& arguments);
/// The same for a call that happens at run time, with values we do not know.
ScopePtr enterUnbound(const Expr& function);

std::vector<std::string_view> parameterNames(const Node& function);

} // namespace crosshatch::python
