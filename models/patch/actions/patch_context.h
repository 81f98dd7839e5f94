#pragma once

#include "models/patch/actions/order.h"
#include "models/patch/actions/stored_cells.h"
#include "models/patch/editing.h"
#include "models/suite/test_index.h"

#include <deque>

namespace crosshatch {

/// A draft that has passed its check, with what the check found.
struct CheckedDraft {
    Draft draft;
    std::vector<ChangingCell> changing;
    /// What it changes beside the selected cells.
    std::vector<StoredCell> alsoHidden;
    PatchAction action = PatchAction::Skip;
    /// It removes or narrows a site.
    bool isFreeing = false;

    /// The first of `alsoHidden`, and how many more there are.
    std::string othersInWords() const;
};

/// A file's path and its text.
using Importer = std::pair<std::string_view, const std::string*>;

/// What the actions that make one patch share.
class PatchContext {
public:
    PatchContext(StoredResults stored, const Matrix& results, PatchOrder given,
                 SourceTrees sourceTrees, std::stop_token stopToken);

    std::vector<EditedFile> write(std::span<const Draft* const> drafts, Listings listings);
    StyleContext styleContext();
    bool wantsOnlyStale() const { return order.staleOnly || order.action == PatchAction::Sync; }
    void warn(CellAddress at, std::string what);
    /// False for a draft that changes more than the order allows, whose cells are warned of.
    bool admits(const CheckedDraft& checked);
    /// It lives as long as this does.
    StoredCell keep(UnseenCase unseen);
    /// The repository's other files whose imports name this one.
    std::vector<Importer> importersOf(const SourceFile& file);
    /// The paths of those that import that name from it.
    std::set<std::string> filesImporting(const SourceFile& file, std::string_view name);
    bool isReexported(const SourceFile& file, std::string_view name);

    const StoredResults store;
    const Matrix& matrix;
    /// With the action, cells and sites of the part that is being made.
    PatchOrder order;
    const SourceTrees trees;
    const std::stop_token stop;
    /// The sources are those of the run's own commit, not a working tree that may be ahead of it.
    bool readsRunsCommit = false;
    const std::unique_ptr<TestIndex> index;
    SyntaxTrees syntax;
    StoredCells storedCells;
    /// The selected cells that the action is for, each with the last that was said of it.
    std::map<CellAddress, std::string> wanted;
    std::size_t sitesLeftOut = 0;
    /// Those that were not admitted.
    std::vector<CheckedDraft> refused;
    std::vector<Diagnostic> warnings;

private:
    std::deque<UnseenCase> m_unseen;
    /// By each word of their imports.
    std::optional<std::map<std::string, std::vector<std::string>, std::less<>>> m_importers;
    std::map<std::string, std::string> m_importerTexts;
};

/// Why a file cannot be edited.
std::string outsideRepository(const SourceFile& file);

/// The name by which other files import it.
std::string_view moduleStem(std::string_view path);

} // namespace crosshatch
