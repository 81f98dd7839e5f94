#pragma once

#include "models/triage/query/query.h"

#include <map>

namespace crosshatch {

class Matrix;
class NameFacets;

/// The values that the open results offer for each field.
using QueryVocabulary = std::map<Query::Kind, std::vector<std::string>>;

/// Its columns, files, classes, operators and dtypes.
QueryVocabulary vocabularyOf(const Matrix& matrix, const NameFacets& facets);

struct Completion {
    /// Replaces the text from `Completions::from` to the cursor.
    std::string text;
    std::string meaning;
};

struct Completions {
    std::size_t from = 0;
    std::vector<Completion> choices;
};

/// What could be meant by the word that `typed` ends in.
Completions completeQuery(std::string_view typed, const QueryVocabulary& vocabulary);

} // namespace crosshatch
