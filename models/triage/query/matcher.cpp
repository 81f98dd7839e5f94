#include "models/triage/query/matcher.h"

#include "models/domain/text.h"

#include <algorithm>

namespace crosshatch {

TextMatcher::TextMatcher(const Query& term, bool whole) : m_test(term.test), m_whole(whole)
{
    if (m_test != Query::Test::Matches) {
        m_values = term.values;
        return;
    }
    for (const std::string& value : term.values)
        m_patterns.push_back(std::make_shared<Pattern>(value, Pattern::Case::Blind));
}

bool TextMatcher::operator()(std::string_view text) const
{
    for (const std::string& value : m_values) {
        if (m_test == Query::Test::Equals ? text == value
            : m_whole                     ? std::ranges::equal(text, value, {}, toLower)
                                          : containsCaseBlind(text, value))
            return true;
    }
    return std::ranges::any_of(m_patterns,
                               [&](const auto& pattern) { return pattern->isIn(text); });
}

bool compares(std::int64_t left, Query::Test test, std::int64_t right)
{
    using enum Query::Test;
    if (left == right)
        return test == AtMost || test == Equals || test == AtLeast;
    return left < right ? test == Less || test == AtMost : test == More || test == AtLeast;
}

} // namespace crosshatch
