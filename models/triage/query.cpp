#include "models/triage/query.h"

#include "models/domain/change.h"
#include "models/domain/text.h"

#include <algorithm>
#include <span>

namespace crosshatch {
namespace {

using Kind = Query::Kind;

constexpr std::array<std::pair<std::string_view, Kind>, 7> fields{{
    {"name", Kind::Name},
    {"file", Kind::File},
    {"class", Kind::Class},
    {"message", Kind::Message},
    {"device", Kind::Device},
    {"outcome", Kind::Outcome},
    {"change", Kind::Change},
}};
constexpr int deepestNesting = 100;

class Parser {
public:
    explicit Parser(std::string_view text) : m_text(text) {}

    Query parse()
    {
        if (atEnd())
            return {};
        Query query = alternatives();
        if (!atEnd())
            throw QueryError(m_at, "this \")\" closes nothing");
        return query;
    }

private:
    static Query collapsed(Query group)
    {
        return group.operands.size() == 1 ? std::move(group.operands[0]) : std::move(group);
    }

    Query alternatives()
    {
        Query any{Kind::Any};
        do {
            any.operands.push_back(conjunction());
        } while (takeKeyword("or"));
        return collapsed(std::move(any));
    }

    Query conjunction()
    {
        Query all;
        do {
            all.operands.push_back(operand());
        } while (takeKeyword("and") || !(atEnd() || m_text[m_at] == ')' || atKeyword("or")));
        return collapsed(std::move(all));
    }

    Query operand()
    {
        if (atEnd() || m_text[m_at] == ')' || atKeyword("or") || atKeyword("and"))
            throw QueryError(m_at, "a word is missing here");
        if (++m_depth > deepestNesting)
            throw QueryError(m_at, "nested too deeply");
        Query query = takeKeyword("not")    ? Query{Kind::Not, {}, {operand()}}
                      : m_text[m_at] == '(' ? group()
                                            : term();
        --m_depth;
        return query;
    }

    Query group()
    {
        const auto opening = m_at++;
        Query inner = alternatives();
        if (atEnd())
            throw QueryError(opening, "this \"(\" is never closed");
        ++m_at;
        return inner;
    }

    Query term()
    {
        // "::" separates the parts of a test's id, and names no field.
        const auto rest = m_text.substr(m_at);
        const auto length = std::ranges::find_if_not(rest, isAlphanumeric) - rest.begin();
        const auto after = rest.substr(static_cast<std::size_t>(length));
        if (length == 0 || !after.starts_with(':') || after.starts_with("::"))
            return {Kind::Word, {value(false)}};

        const auto name = lowered(rest.substr(0, static_cast<std::size_t>(length)));
        const auto field = std::ranges::find(fields, name, [](auto& entry) { return entry.first; });
        if (field == fields.end()) {
            throw QueryError(m_at, "no field \"" + name + "\"; use name, file, class, message, "
                                       + "device, outcome or change, or put the text in quotes");
        }
        m_at += name.size();
        Query query{field->second};
        do {
            const auto start = ++m_at;
            query.values.push_back(value(true));
            check(query, name, start);
        } while (m_at < m_text.size() && m_text[m_at] == ',');
        return query;
    }

    std::string value(bool inList)
    {
        const auto start = m_at;
        if (m_at < m_text.size() && m_text[m_at] == '"') {
            const auto closing = m_text.find('"', start + 1);
            if (closing == std::string_view::npos)
                throw QueryError(start, "this quote is never closed");
            m_at = closing + 1;
            return lowered(m_text.substr(start + 1, closing - start - 1));
        }
        // Parentheses that open inside a word belong to it, as in "test_x[(1,2)]".
        for (int open = 0; m_at < m_text.size() && !isSpace(m_text[m_at]); ++m_at) {
            const char c = m_text[m_at];
            if (open == 0 && (c == ')' || (inList && c == ',')))
                break;
            open += c == '(' ? 1 : c == ')' ? -1 : 0;
        }
        return lowered(m_text.substr(start, m_at - start));
    }

    static void check(const Query& query, const std::string& field, std::size_t position)
    {
        const std::string& value = query.values.back();
        if (value.empty())
            throw QueryError(position, field + ": needs a value");
        std::span<const std::string_view> allowed;
        if (query.kind == Kind::Outcome)
            allowed = outcomeNames;
        else if (query.kind == Kind::Change)
            allowed = changeNames;
        if (!allowed.empty() && std::ranges::count(allowed, value) == 0)
            throw QueryError(position,
                             "no " + field + " \"" + value + "\"; use " + joined(allowed, ", "));
    }

    bool atEnd()
    {
        while (m_at < m_text.size() && isSpace(m_text[m_at]))
            ++m_at;
        return m_at == m_text.size();
    }

    bool atKeyword(std::string_view keyword)
    {
        if (atEnd() || lowered(m_text.substr(m_at, keyword.size())) != keyword)
            return false;
        const auto end = m_at + keyword.size();
        return end == m_text.size() || isSpace(m_text[end]) || m_text[end] == '(';
    }

    bool takeKeyword(std::string_view keyword)
    {
        const bool found = atKeyword(keyword);
        m_at += found ? keyword.size() : 0;
        return found;
    }

    std::string_view m_text;
    std::size_t m_at = 0;
    int m_depth = 0;
};

} // namespace

Query parseQuery(std::string_view text)
{
    return Parser(text).parse();
}

Query newlyBroken()
{
    return parseQuery("change:regression,new-failure");
}

Query redCells()
{
    return parseQuery("outcome:fail,error");
}

Query operator&&(Query left, Query right)
{
    return {Kind::All, {}, {std::move(left), std::move(right)}};
}

} // namespace crosshatch
