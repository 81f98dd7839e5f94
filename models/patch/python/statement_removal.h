#pragma once

#include "models/patch/python/syntax_trees.h"

namespace crosshatch {

/// Removes decorators and statements, and leaves every block valid.
class StatementRemoval {
public:
    explicit StatementRemoval(SyntaxTrees& syntax) : m_syntax(syntax) {}

    /// `place` is the decorator or statement, or any part of it.
    void remove(const Location& place, std::size_t owner);
    std::vector<Edit> edits() const;

private:
    struct Removed {
        SourceFilePtr file;
        NodePath path;
        std::size_t owner = 0;
    };

    bool emptiesBlock(const python::Node& block) const;
    Edit editFor(const Removed& removed) const;

    SyntaxTrees& m_syntax;
    std::map<const python::Node*, Removed> m_removed;
};

/// The statement that holds the end of the path, with each `if` around it that guards nothing else.
NodePath guardStatement(NodePath path);

} // namespace crosshatch
