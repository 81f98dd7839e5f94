#pragma once

#include "models/suite/pattern.h"
#include "models/triage/query/query.h"

namespace crosshatch {

/// Tries a term's values on texts.
class TextMatcher {
public:
    /// With `whole`, a value after `:` must be all of the text, not a part of it.
    explicit TextMatcher(const Query& term, bool whole = false);

    bool operator()(std::string_view text) const;

private:
    Query::Test m_test;
    bool m_whole;
    std::vector<std::string> m_values;
    std::vector<std::shared_ptr<const Pattern>> m_patterns;
};

/// For Less, AtMost, Equals, AtLeast and More.
bool compares(std::int64_t left, Query::Test test, std::int64_t right);

} // namespace crosshatch
