#pragma once

#include "models/triage/query/query.h"

#include <optional>

namespace crosshatch {

/// Takes the words, values and signs of a query off its text.
class QueryScanner {
public:
    explicit QueryScanner(std::string_view text) : m_text(text) {}

    std::size_t position() const { return m_at; }
    std::string_view rest() const { return m_text.substr(m_at); }
    void skip(std::size_t bytes) { m_at += bytes; }

    // These pass over white space first.
    bool atEnd();
    bool atSign(char sign) { return !atEnd() && m_text[m_at] == sign; }
    bool atKeyword(std::string_view keyword);
    bool takeKeyword(std::string_view keyword);

    /// What could be the name of a field or column here. It is not taken.
    std::string_view nameAhead() const;
    /// One of `:`, `=`, `~`, `<`, `<=`, `>=` and `>`.
    std::optional<Query::Test> takeTest();
    /// A word, or text in double quotes, in which two quotes stand for one.
    std::string takeValue(bool endsAtComma);

private:
    std::string takeQuoted();

    std::string_view m_text;
    std::size_t m_at = 0;
};

/// The value as a query must spell it, in quotes only where they are needed.
std::string queryValue(std::string_view value);

} // namespace crosshatch
