#include "models/triage/query/scanner.h"

#include "models/domain/text.h"

#include <algorithm>
#include <array>

namespace crosshatch {
namespace {

bool isNameCharacter(char c)
{
    return isAlphanumeric(c) || contains("_-./+", std::string_view(&c, 1));
}

} // namespace

bool QueryScanner::atEnd()
{
    while (m_at < m_text.size() && isSpace(m_text[m_at]))
        ++m_at;
    return m_at == m_text.size();
}

bool QueryScanner::atKeyword(std::string_view keyword)
{
    if (atEnd() || lowered(m_text.substr(m_at, keyword.size())) != keyword)
        return false;
    const auto end = m_at + keyword.size();
    return end == m_text.size() || isSpace(m_text[end]) || m_text[end] == '(';
}

bool QueryScanner::takeKeyword(std::string_view keyword)
{
    const bool found = atKeyword(keyword);
    m_at += found ? keyword.size() : 0;
    return found;
}

std::string_view QueryScanner::nameAhead() const
{
    const auto text = rest();
    return {text.begin(), std::ranges::find_if_not(text, isNameCharacter)};
}

std::optional<Query::Test> QueryScanner::takeTest()
{
    using enum Query::Test;
    constexpr std::array<std::pair<std::string_view, Query::Test>, 7> signs{{{"<=", AtMost},
                                                                             {">=", AtLeast},
                                                                             {"<", Less},
                                                                             {">", More},
                                                                             {":", Holds},
                                                                             {"=", Equals},
                                                                             {"~", Matches}}};
    // "::" separates the parts of a test's id.
    if (rest().starts_with("::"))
        return std::nullopt;
    for (const auto& [sign, test] : signs) {
        if (rest().starts_with(sign)) {
            m_at += sign.size();
            return test;
        }
    }
    return std::nullopt;
}

std::string QueryScanner::takeValue(bool endsAtComma)
{
    if (rest().starts_with('"'))
        return takeQuoted();
    const auto start = m_at;
    // Parentheses that open inside a word belong to it, as in "test_x[(1,2)]".
    for (int open = 0; m_at < m_text.size() && !isSpace(m_text[m_at]); ++m_at) {
        const char c = m_text[m_at];
        if (open == 0 && (c == ')' || (endsAtComma && c == ',')))
            break;
        open += c == '(' ? 1 : c == ')' ? -1 : 0;
    }
    return std::string(m_text.substr(start, m_at - start));
}

std::string QueryScanner::takeQuoted()
{
    const auto opening = m_at;
    std::string value;
    for (;; value += '"') {
        const auto closing = m_text.find('"', m_at + 1);
        if (closing == std::string_view::npos)
            throw QueryError(opening, "this quote is never closed");
        value += m_text.substr(m_at + 1, closing - m_at - 1);
        m_at = closing + 1;
        if (!rest().starts_with('"'))
            return value;
    }
}

std::string queryValue(std::string_view value)
{
    if (!value.empty() && std::ranges::all_of(value, isNameCharacter))
        return std::string(value);
    std::string quoted = "\"";
    for (const char c : value)
        quoted.append(c == '"' ? 2 : 1, c);
    return quoted + '"';
}

} // namespace crosshatch
