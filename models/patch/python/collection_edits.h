#pragma once

#include "models/patch/python/collection_layout.h"

namespace crosshatch {

/// Gathers what drafts add to collections and remove from them, so that each is rewritten once.
class CollectionEdits {
public:
    explicit CollectionEdits(SyntaxTrees& syntax) : m_syntax(syntax) {}

    void add(const NewItem& item, std::size_t owner);
    /// False if the place is no item of a collection.
    bool remove(const Removal& removal, std::size_t owner);

    std::vector<Edit> edits();

private:
    CollectionChange& changeOf(const SourceFilePtr& file, const python::Node& collection);
    /// True if one went, which may have emptied the collection around it.
    bool removeEmptiedKeys();

    SyntaxTrees& m_syntax;
    std::map<std::pair<std::string, std::uint32_t>, CollectionChange> m_changes;
    /// They change nothing, but tell which draft removed which item of a collection that went
    /// whole.
    std::vector<Edit> m_marks;
};

} // namespace crosshatch
