#pragma once

#include "models/patch/python/syntax_trees.h"

namespace crosshatch {

/// Removes decorators and statements, each given by any part of it, and leaves every block valid.
std::vector<Edit> statementRemovals(std::span<const OwnedPlace> places, SyntaxTrees& syntax);

/// The statement that holds the end of the path, with each `if` around it that guards nothing else.
NodePath guardStatement(NodePath path);

} // namespace crosshatch
