#pragma once

#include "models/patch/python/draft.h"

namespace crosshatch {

/// The top-level imports whose every use the edits remove.
std::vector<UnusedImport> unusedImports(std::span<const Edit> edits, SyntaxTrees& syntax,
                                        const IsReexported& isReexported);

/// The name that a clause such as `a.b` or `a as b` binds.
std::string_view boundName(const python::Node& clause);

/// The variables that code reads or binds: its identifiers, less attributes and keywords.
std::vector<const python::Node*> variablesIn(const python::Node& code);

} // namespace crosshatch
