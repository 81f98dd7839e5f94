#pragma once

#include "models/patch/editing.h"

namespace crosshatch {

/// Finds the list that a site is an entry of.
class ListsOfSites {
public:
    ListsOfSites() = default;
    explicit ListsOfSites(const SkipLists& lists);

    /// Null if it is no entry of any.
    const SkipList* holding(const SkipSite& site) const;

private:
    std::map<SiteKey, const SkipList*> m_lists;
};

/// Nothing if the site is only a part of an expression, or does more than skip.
std::optional<Draft> removalOf(const Freeing& freeing, SyntaxTrees& syntax);

/// It changes nothing, but a check of its reach finds what the site covers.
Draft markOf(const Freeing& freeing);

/// The site's code on one short line, or the name of a marker file.
std::string excerptOf(const SkipSite& site);

} // namespace crosshatch
