#pragma once

#include "models/patch/actions/order.h"
#include "models/patch/actions/stored_cells.h"
#include "models/patch/editing.h"
#include "models/suite/test_index.h"

namespace crosshatch {

/// A draft that has passed its check, with what the check found.
struct CheckedDraft {
    Draft draft;
    std::vector<ChangingCell> changing;
    std::vector<StoredCell> alsoHidden;
};

/// What the actions that make one patch share.
class PatchContext {
public:
    PatchContext(StoredResults stored, const Matrix& results, const PatchOrder& wanted,
                 SourceTrees sourceTrees, std::stop_token stopToken);

    std::vector<EditedFile> write(std::span<const Draft* const> drafts);
    StyleContext styleContext();
    void warn(CellAddress at, std::string what);
    /// Whether another file imports that name from this one.
    bool isReexported(const SourceFile& file, std::string_view name);

    const StoredResults store;
    const Matrix& matrix;
    const PatchOrder& order;
    const SourceTrees trees;
    const std::stop_token stop;
    /// The sources are those of the run's own commit, not a working tree that may be ahead of it.
    bool readsRunsCommit = false;
    const std::unique_ptr<TestIndex> index;
    SyntaxTrees syntax;
    StoredCells storedCells;
    /// How many of the selected cells the action is for.
    std::size_t wantedCells = 0;
    std::vector<Diagnostic> warnings;
};

/// Why a file cannot be edited, and what would help.
std::string outsideRepository(const SourceFile& file);

/// The name by which other files import it.
std::string_view moduleStem(std::string_view path);

} // namespace crosshatch
