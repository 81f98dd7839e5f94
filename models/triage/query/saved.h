#pragma once

#include "models/triage/query/query.h"

#include <span>

namespace crosshatch {

struct SavedQuery {
    std::string name;
    std::string text;
    /// What a built-in one finds; empty for the user's own.
    std::string meaning;

    bool operator==(const SavedQuery&) const = default;
};

std::vector<SavedQuery> builtInQueries();

/// The query with each `saved:` term replaced by what it names. Throws QueryError.
Query withSavedQueries(Query query, std::span<const SavedQuery> saved);

} // namespace crosshatch
