#pragma once

#include "models/patch/editing.h"

namespace crosshatch {

/// Null if the site is no entry of a list.
const SkipList* listHolding(const SkipSite& site, const SkipLists& lists);

/// Nothing if the site is only a part of an expression, or does more than skip.
std::optional<Draft> removalOf(const Freeing& freeing, SyntaxTrees& syntax);

/// It changes nothing, but a check of its reach finds what the site covers.
Draft markOf(const Freeing& freeing);

/// The site's code on one short line, or the name of a marker file.
std::string excerptOf(const SkipSite& site);

} // namespace crosshatch
