#include "models/patch/python/brackets.h"
#include "models/patch/python/collection_layout.h"

#include <algorithm>

namespace crosshatch {
namespace {

using python::Node;
/// By file and offset.
using CollectionChanges = std::map<std::pair<std::string, std::uint32_t>, CollectionChange>;

bool isKeyed(const Node& item)
{
    return item.type == "pair" || item.type == "keyword_argument";
}

CollectionChange& changeOf(CollectionChanges& changes, const SourceFilePtr& file,
                           const Node& collection)
{
    return changes.try_emplace({file->path, collection.begin}, CollectionChange{file, &collection})
        .first->second;
}

/// False if the place is no item of a collection.
bool removeItem(const Removal& removal, std::size_t owner, SyntaxTrees& syntax,
                CollectionChanges& changes, std::vector<Edit>& edits)
{
    NodePath path = syntax.pathTo(removal.place);
    // A key or a value stands for its pair, and an argument's value for the argument.
    if (path.size() > 2 && isKeyed(*path.end()[-2]))
        path.pop_back();
    if (path.size() < 2 || !hasBrackets(*path.end()[-2]))
        return false;
    const Node& collection = *path.end()[-2];
    CollectionChange& change = changeOf(changes, removal.place.file, collection);
    change.removed.emplace(path.back() - collection.children.data(), owner);
    change.whenEmptied = removal.whenEmptied;
    // It changes nothing, but tells which draft removed which item of a collection that goes whole.
    edits.emplace_back(replacement(locate(*path.back(), change.file), "")).owner = owner;
    return true;
}

} // namespace

std::vector<Edit> collectionEdits(std::span<const Draft* const> drafts, SyntaxTrees& syntax,
                                  std::vector<OwnedPlace>& statements)
{
    CollectionChanges changes;
    std::vector<Edit> edits;
    for (std::size_t owner = 0; owner < drafts.size(); ++owner) {
        for (const NewItem& item : drafts[owner]->additions)
            changeOf(changes, item.into.file, syntax.nodeAt(item.into))
                .added.emplace_back(item, owner);
        for (const Removal& removal : drafts[owner]->removals) {
            if (!removeItem(removal, owner, syntax, changes, edits))
                statements.emplace_back(removal.place, owner);
        }
    }
    for (auto at = changes.begin(); at != changes.end();) {
        const CollectionChange& change = at->second;
        const Location place = locate(*change.collection, change.file);
        if (change.whenEmptied != WhenEmptied::GoesWithItsKey || !change.leavesNothing()
            || !isKeyed(*syntax.pathTo(place).end()[-2])) {
            ++at;
            continue;
        }
        const auto owner = change.removed.begin()->second;
        changes.erase(at);
        removeItem({place}, owner, syntax, changes, edits);
        // That may have emptied the collection around it.
        at = changes.begin();
    }
    for (const auto& [place, change] : changes)
        std::ranges::move(layOut(change), std::back_inserter(edits));
    return edits;
}

} // namespace crosshatch
