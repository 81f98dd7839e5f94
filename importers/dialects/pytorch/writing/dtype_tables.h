#pragma once

#include "models/patch/style.h"

namespace crosshatch {

/// An operator that a table has no entry for yet.
struct UnlistedOperator {
    const Location& table;
    bool isDict;
    const Operator& op;
    /// As the file spells them. Empty for all.
    const std::vector<std::string>& dtypes;
    const std::string& reason;
};

/// Tables that map an operator to dtypes.
struct DtypeTableKind {
    /// Null if none suits the target, which has an operator, at its attempt.
    const SkipList* (*tableFor)(const Target& target, const StyleContext& context);
    bool (*isFor)(const ListEntry& entry, const Operator& op);
    /// Nothing if such a table cannot hold it.
    std::optional<NewItem> (*newEntry)(const UnlistedOperator& unlisted);
};

/// Whether it is a literal, and named for skips or for failures as the target needs.
bool holdsEffect(const SkipList& list, const Target& target);

std::vector<Silencing> writeTableEntries(const Targets& targets, const StyleContext& context,
                                         const DtypeTableKind& kind);

} // namespace crosshatch
