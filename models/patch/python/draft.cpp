#include "models/patch/python/draft.h"

#include "models/patch/python/collection_layout.h"
#include "models/patch/python/statement_removal.h"
#include "models/patch/python/syntax_trees.h"
#include "models/patch/text/lines.h"

#include <algorithm>

namespace crosshatch {
namespace {

template <typename Item>
void moveAll(std::vector<Item> from, std::vector<Item>& to)
{
    std::ranges::move(from, std::back_inserter(to));
}

} // namespace

Location Draft::place() const
{
    if (!removals.empty())
        return removals.front().place;
    if (!additions.empty()) {
        Location end = additions.front().into;
        end.line = end.lastLine;
        return end;
    }
    if (edits.empty())
        return {};
    const Edit& edit = edits.front();
    const auto line =
        edit.fate == FileFate::Changed ? lineNumberAt(edit.file->text, edit.begin) : 0;
    return {edit.file, edit.begin, edit.end, line, line};
}

void Draft::absorb(Draft other)
{
    moveAll(std::move(other.edits), edits);
    moveAll(std::move(other.additions), additions);
    moveAll(std::move(other.removals), removals);
    moveAll(std::move(other.imports), imports);
    clues.merge(other.clues);
    hasRunTimeCondition = hasRunTimeCondition || other.hasRunTimeCondition;
    asksForDevice = asksForDevice || other.asksForDevice;
    asksForTest = asksForTest || other.asksForTest;
}

std::vector<EditedFile> writeDrafts(std::span<const Draft* const> drafts, SyntaxTrees& syntax,
                                    const IsReexported& isReexported)
{
    std::vector<Edit> edits;
    std::vector<NeededImport> imports;
    for (std::size_t owner = 0; owner < drafts.size(); ++owner) {
        for (const Edit& edit : drafts[owner]->edits)
            edits.emplace_back(edit).owner = owner;
        moveAll(drafts[owner]->imports, imports);
    }
    std::vector<OwnedPlace> statements;
    moveAll(collectionEdits(drafts, syntax, statements), edits);
    moveAll(statementRemovals(statements, syntax), edits);

    // Imports go first, in case one lands where a decorator does.
    auto all = importEdits(std::move(imports), unusedImports(edits, syntax, isReexported));
    moveAll(std::move(edits), all);
    return applyEdits(std::move(all));
}

} // namespace crosshatch
