#include "models/patch/python/draft.h"

#include "models/patch/python/collection_edits.h"
#include "models/patch/python/statement_removal.h"
#include "models/patch/python/unused_imports.h"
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
    CollectionEdits collections(syntax);
    StatementRemoval statements(syntax);
    for (std::size_t owner = 0; owner < drafts.size(); ++owner) {
        const Draft& draft = *drafts[owner];
        for (const Edit& edit : draft.edits)
            edits.emplace_back(edit).owner = owner;
        for (const NewItem& item : draft.additions)
            collections.add(item, owner);
        for (const Removal& removal : draft.removals) {
            if (!collections.remove(removal, owner))
                statements.remove(removal.place, owner);
        }
        moveAll(draft.imports, imports);
    }
    moveAll(collections.edits(), edits);
    moveAll(statements.edits(), edits);

    // Imports go first, in case one lands where a decorator does.
    auto all = importEdits(std::move(imports), unusedImports(edits, syntax, isReexported));
    moveAll(std::move(edits), all);
    return applyEdits(std::move(all));
}

} // namespace crosshatch
