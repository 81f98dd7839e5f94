#pragma once

#include "models/patch/python/draft.h"

namespace crosshatch {

/// Rewrites each collection once, for all that drafts add to it and remove from it. The removals
/// that are of no item go to `statements`.
std::vector<Edit> collectionEdits(std::span<const Draft* const> drafts, SyntaxTrees& syntax,
                                  std::vector<OwnedPlace>& statements);

/// All that happens to one collection, with the draft that wants each part.
struct CollectionChange {
    SourceFilePtr file;
    const python::Node* collection = nullptr;
    std::vector<std::pair<NewItem, std::size_t>> added;
    /// By the index of the item.
    std::map<std::size_t, std::size_t> removed;
    WhenEmptied whenEmptied = WhenEmptied::Stays;

    bool leavesNothing() const
    {
        return added.empty() && removed.size() == collection->children.size();
    }
};

/// Follows the collection's own indentation and commas. Removing what was added restores its bytes.
std::vector<Edit> layOut(const CollectionChange& change);

/// How new items are to sit among the old ones.
struct ItemLines {
    std::string indent;
    bool lastHasComma = true;
    /// More code follows the last on its line, so that no comment can.
    bool lastLineGoesOn = false;
    /// The comment that heads the items before them, which is not repeated.
    std::string heading;
};

/// Inserts the added items at `at`, each after a line break of its own.
std::vector<Edit> writeItemLines(const CollectionChange& change, std::uint32_t at, ItemLines lines);

} // namespace crosshatch
