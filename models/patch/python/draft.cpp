#include "models/patch/python/draft.h"

#include "models/patch/python/collection_layout.h"
#include "models/patch/python/statement_removal.h"
#include "models/patch/python/syntax_trees.h"

#include <algorithm>

namespace crosshatch {
namespace {

template <typename Item>
void moveAll(std::vector<Item> from, std::vector<Item>& to)
{
    std::ranges::move(from, std::back_inserter(to));
}

std::uint32_t lineOf(const SourceFilePtr& file, std::uint32_t at, SyntaxTrees& syntax)
{
    const auto& breaks = syntax.remembered(file, "line breaks", [&] {
        std::vector<std::size_t> all;
        for (auto next = file->text.find('\n'); next != std::string::npos;
             next = file->text.find('\n', next + 1))
            all.push_back(next);
        return all;
    });
    return static_cast<std::uint32_t>(std::ranges::lower_bound(breaks, at) - breaks.begin()) + 1;
}

std::vector<Edit> listingEdits(std::span<const Draft* const> drafts, Listings listings)
{
    std::vector<std::pair<Listing, std::size_t>> owned;
    std::map<std::tuple<std::string, std::uint32_t, std::string>, std::size_t> byShape;
    for (std::size_t owner = 0; owner < drafts.size(); ++owner) {
        for (const Listing& listing : drafts[owner]->listings) {
            const Edit shape = listing.write({"value"});
            const auto [first, isNew] =
                byShape.try_emplace({shape.file->path, shape.begin, shape.text}, owned.size());
            if (isNew || listings == Listings::Apart)
                owned.emplace_back(listing, owner);
            else
                owned[first->second].first.values.insert(listing.values.begin(),
                                                         listing.values.end());
        }
    }
    std::vector<Edit> edits;
    edits.reserve(owned.size());
    for (const auto& [listing, owner] : owned)
        edits.emplace_back(listing.write(listing.values)).owner = owner;
    return edits;
}

} // namespace

Location Draft::place(SyntaxTrees& syntax) const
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
    const auto line = edit.fate == FileFate::Changed ? lineOf(edit.file, edit.begin, syntax) : 0;
    return {edit.file, edit.begin, edit.end, line, line};
}

void Draft::absorb(Draft other)
{
    moveAll(std::move(other.edits), edits);
    moveAll(std::move(other.additions), additions);
    moveAll(std::move(other.removals), removals);
    moveAll(std::move(other.listings), listings);
    moveAll(std::move(other.imports), imports);
    clues.merge(other.clues);
    hasRunTimeCondition = hasRunTimeCondition || other.hasRunTimeCondition;
    asksForDevice = asksForDevice || other.asksForDevice;
    asksForTest = asksForTest || other.asksForTest;
    asksForClass = asksForClass || other.asksForClass;
}

std::vector<EditedFile> writeDrafts(std::span<const Draft* const> drafts, Listings listings,
                                    SyntaxTrees& syntax, const IsReexported& isReexported)
{
    std::vector<Edit> edits;
    std::vector<NeededImport> imports;
    for (std::size_t owner = 0; owner < drafts.size(); ++owner) {
        for (const Edit& edit : drafts[owner]->edits)
            edits.emplace_back(edit).owner = owner;
        moveAll(drafts[owner]->imports, imports);
    }
    moveAll(listingEdits(drafts, listings), edits);
    std::vector<OwnedPlace> statements;
    moveAll(collectionEdits(drafts, syntax, statements), edits);
    moveAll(statementRemovals(statements, syntax), edits);

    // Imports go first, in case one lands where a decorator does.
    auto all = importEdits(std::move(imports), unusedImports(edits, syntax, isReexported));
    moveAll(std::move(edits), all);
    return applyEdits(std::move(all));
}

} // namespace crosshatch
