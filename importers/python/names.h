#pragma once

#include "importers/python/project.h"

namespace crosshatch::python {

struct Scope;
using ScopePtr = std::shared_ptr<const Scope>;

/// An expression, with the scope that gives its names their meaning.
struct Expr {
    const Node* node = nullptr;
    ScopePtr scope;

    explicit operator bool() const { return node != nullptr; }
    bool is(std::string_view type) const { return node && node->type == type; }
    Expr child(std::string_view role) const { return {node ? node->child(role) : nullptr, scope}; }
    Expr at(const Node& other) const { return {&other, scope}; }
    const Module& module() const;
    Location location() const;
};

struct Arguments {
    std::vector<Expr> positional;
    std::map<std::string_view, Expr> keywords;
    /// A `*` or `**` brings more that could not be read.
    bool incomplete = false;

    /// The argument at that position or of that name; an empty Expr if it was not given.
    Expr get(std::size_t position, std::string_view name) const;
    Expr get(std::string_view name) const { return get(positional.size(), name); }
};

struct Scope {
    const Module* module = nullptr;
    /// Null for a module.
    ScopePtr parent;
    /// The statements whose bindings are local here, if there are any.
    const Node* block = nullptr;
    /// A function runs later, and so sees the last values of the names around it.
    bool isFunction = false;
    /// An empty Expr stands for a value that is known only at run time.
    std::map<std::string_view, Expr> parameters;
    /// What `*args` and `**kwargs` took.
    std::map<std::string_view, Arguments> packs;
    /// For code that is in no file: the place that computes it.
    std::optional<Location> computedAt;
};

ScopePtr scopeOf(const Module& module);
ScopePtr classScope(const Expr& classDefinition);

/// What an expression stands for, once its names are followed as far as they go.
struct Value {
    /// A `def` or `class` is given with its decorators. Empty if nothing is known.
    Expr expr;
    /// The dotted name of something imported that is not followed further, or of a builtin.
    std::string name;
    /// The parameter that it is, if its value is known only at run time.
    std::string_view parameter;
    /// False if a name on the way may also have another value.
    bool settled = true;
    /// The top-level variables on the way.
    std::vector<std::string_view> variables;
    /// What later statements added to it, and earlier values that a conditional one may not
    /// replace.
    std::vector<std::pair<const Binding*, ScopePtr>> additions;

    /// The `def`, `lambda` or `class` that it is, else an empty Expr.
    Expr definition() const;
};

Value resolve(const Expr& expr);
/// The value of a name after all statements of the scope have run.
Value finalValue(std::string_view name, const ScopePtr& scope);

} // namespace crosshatch::python
