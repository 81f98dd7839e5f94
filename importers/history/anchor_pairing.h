#pragma once

#include "importers/history/file_version.h"

namespace crosshatch {

/// One file on both sides of a commit. A side that lacks the file holds the empty text.
struct FileChange {
    FileVersionPtr before;
    FileVersionPtr after;
};

// Each looks in the `before` of a change for the earlier self of a site, and gives null for none.

/// The site is in the same test or list of the same file, perhaps laid out anew.
const Anchor* findKept(const Anchor& site, const FileChange& own);

/// The site was taken out of `other`, which may be its own file, as its test or list was moved or
/// renamed.
const Anchor* findMoved(const Anchor& site, const FileChange& own, const FileChange& other);

/// The site still names the same things, but its condition or dtypes were adjusted.
const Anchor* findEdited(const Anchor& site, const FileChange& own);

/// Whether a site and its earlier self may cover different tests.
bool differInScope(const Anchor& old, const Anchor& site);

} // namespace crosshatch
