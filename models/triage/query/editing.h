#pragma once

#include "models/triage/query/query.h"

namespace crosshatch {

// Chips read and write the query's text through these. They touch only terms that the whole query
// requires, and throw QueryError for a text that is no query.

/// The values of the first such term of that field.
std::vector<std::string> requiredValues(std::string_view text, std::string_view field);

/// The text with that term set to these values, or without it if there are none.
std::string withRequiredValues(std::string_view text, std::string_view field,
                               const std::vector<std::string>& values);

/// The text with the value added to that term, or taken out if it was there.
std::string withValueToggled(std::string_view text, std::string_view field,
                             const std::string& value);

} // namespace crosshatch
