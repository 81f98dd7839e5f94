#pragma once

#include "models/patch/python/collection_layout.h"

namespace crosshatch {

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
