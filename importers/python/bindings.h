#pragma once

#include "importers/python/syntax.h"

#include <map>

namespace crosshatch::python {

/// A statement that gives a name its value, or adds to that value.
struct Binding {
    enum class Kind : std::uint8_t {
        /// `node` is an expression, a `def` or a `class`, with any decorators.
        Value,
        /// `member` of `module`, or the module itself if `member` is empty.
        Import,
        /// `name |= node`, `name.extend(node)`.
        AddAll,
        /// `name.append(node)`.
        AddOne,
        /// A loop variable, a part of a tuple, or a change that we do not follow.
        Unread,
    };

    Kind kind = Kind::Unread;
    const Node* node = nullptr;
    /// The byte from which it holds.
    std::uint32_t from = 0;
    /// Under an `if` or a `try`, or assigned in a loop.
    bool conditional = false;
    /// As written, with its leading dots.
    std::string module;
    std::string_view member;
    /// The `for` statements around an addition, outermost first. They do not make it conditional.
    std::vector<const Node*> loops;
    /// It is all of `if name is None: name = …`, which nothing else guards.
    bool fillsNone = false;
    /// For a conditional one: up to this byte, where its block ends, it has surely run.
    std::uint32_t sureUntil = 0;
};

/// The names of one module, class or function body.
struct Bindings {
    /// Each list is in the order of the source.
    std::map<std::string_view, std::vector<Binding>> names;
    std::vector<std::string> starImports;
};

Bindings collectBindings(const Node& block);

} // namespace crosshatch::python
