#pragma once

#include "models/domain/module_outline.h"
#include "models/patch/python/syntax_trees.h"

namespace crosshatch {

/// `from module import member`, or `import module` if `member` is empty.
struct NeededImport {
    std::shared_ptr<const ModuleOutline> into;
    std::string module;
    std::string member;
    /// Differs from what is imported if the file uses that name for something else.
    std::string name;

    bool operator==(const NeededImport&) const = default;
};

/// One name of an import statement.
struct UnusedImport {
    Location statement;
    Location clause;
    const python::Node* syntax = nullptr;
};

/// Whether other files import that name from the file, which must then keep it.
using IsReexported = std::function<bool(const SourceFile& file, std::string_view name)>;

/// The top-level imports whose every use the edits remove.
std::vector<UnusedImport> unusedImports(std::span<const Edit> edits, SyntaxTrees& syntax,
                                        const IsReexported& isReexported);

/// What a file calls that module or member. If it has no name for it yet, one is added to `needed`.
std::string nameIn(const std::shared_ptr<const ModuleOutline>& file, const std::string& module,
                   const std::string& member, std::vector<NeededImport>& needed);

/// Adds each import once: to a statement that imports from its module, else in a line of its own.
/// Removes the unused ones.
std::vector<Edit> importEdits(std::vector<NeededImport> needed,
                              std::span<const UnusedImport> unused);

} // namespace crosshatch
