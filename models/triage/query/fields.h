#pragma once

#include "models/domain/change.h"
#include "models/triage/query/query.h"

#include <span>

namespace crosshatch {

struct QueryField {
    enum class Values : std::uint8_t { Text, Names, Days };

    std::string_view name;
    Query::Kind kind;
    Values values;
    /// For completion.
    std::string_view meaning;
};

std::span<const QueryField> queryFields();
/// Null if there is none of that name, which is in lower case.
const QueryField* findField(std::string_view name);

inline constexpr std::array<std::string_view, 5> quantifierNames{"any", "all", "none", "one",
                                                                 "count"};

/// Empty where any value will do.
std::vector<std::string_view> allowedValues(Query::Kind kind);

/// Whether a word of a query, such as "fail" or "red", stands for the outcome.
bool namesOutcome(std::string_view word, Outcome outcome);
bool namesChange(std::string_view word, Change change);
bool isOutcomeWord(std::string_view word);

} // namespace crosshatch
