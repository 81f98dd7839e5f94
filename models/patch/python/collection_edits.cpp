#include "models/patch/python/collection_edits.h"

#include "models/patch/python/brackets.h"

#include <algorithm>

namespace crosshatch {

using python::Node;

CollectionChange& CollectionEdits::changeOf(const SourceFilePtr& file, const Node& collection)
{
    return m_changes
        .try_emplace({file->path, collection.begin}, CollectionChange{file, &collection})
        .first->second;
}

void CollectionEdits::add(const NewItem& item, std::size_t owner)
{
    changeOf(item.into.file, m_syntax.nodeAt(item.into)).added.emplace_back(item, owner);
}

bool CollectionEdits::remove(const Removal& removal, std::size_t owner)
{
    NodePath path = m_syntax.pathTo(removal.place);
    // A key or a value stands for its pair, and an argument's value for the argument.
    if (path.size() > 2
        && (path.end()[-2]->type == "pair" || path.end()[-2]->type == "keyword_argument"))
        path.pop_back();
    if (path.size() < 2 || !hasBrackets(*path.end()[-2]))
        return false;
    const Node& collection = *path.end()[-2];
    CollectionChange& change = changeOf(removal.place.file, collection);
    change.removed.emplace(path.back() - collection.children.data(), owner);
    change.whenEmptied = removal.whenEmptied;
    m_marks.emplace_back(replacement(locate(*path.back(), change.file), "")).owner = owner;
    return true;
}

bool CollectionEdits::removeEmptiedKeys()
{
    for (auto at = m_changes.begin(); at != m_changes.end(); ++at) {
        const CollectionChange& change = at->second;
        if (change.whenEmptied != WhenEmptied::GoesWithItsKey || !change.leavesNothing())
            continue;
        const Location place = locate(*change.collection, change.file);
        const auto holder = m_syntax.pathTo(place).end()[-2]->type;
        if (holder != "pair" && holder != "keyword_argument")
            continue;
        const auto owner = change.removed.begin()->second;
        m_changes.erase(at);
        remove({place}, owner);
        return true;
    }
    return false;
}

std::vector<Edit> CollectionEdits::edits()
{
    while (removeEmptiedKeys()) {
    }
    std::vector<Edit> all = m_marks;
    for (const auto& [place, change] : m_changes)
        std::ranges::move(layOut(change), std::back_inserter(all));
    return all;
}

} // namespace crosshatch
