#include "models/triage/query/query.h"

#include "models/domain/text.h"
#include "models/triage/query/fields.h"
#include "models/triage/query/terms.h"

#include <algorithm>

namespace crosshatch {
namespace {

class QueryParser {
public:
    explicit QueryParser(std::string_view text) : m_scanner(text) {}

    Query parse()
    {
        if (m_scanner.atEnd())
            return {};
        Query query = alternatives();
        if (!m_scanner.atEnd())
            throw QueryError(m_scanner.position(), "this \")\" closes nothing");
        return query;
    }

private:
    using Kind = Query::Kind;
    static constexpr int deepestNesting = 100;

    static Query collapsed(Query group)
    {
        if (group.operands.size() == 1)
            return std::move(group.operands[0]);
        group.begin = group.operands.front().begin;
        group.end = group.operands.back().end;
        return group;
    }

    Query alternatives()
    {
        Query any{Kind::Any};
        do {
            any.operands.push_back(conjunction());
        } while (m_scanner.takeKeyword("or"));
        return collapsed(std::move(any));
    }

    Query conjunction()
    {
        Query all;
        do {
            all.operands.push_back(operand());
        } while (m_scanner.takeKeyword("and") || !atConjunctionEnd());
        return collapsed(std::move(all));
    }

    bool atConjunctionEnd()
    {
        return m_scanner.atEnd() || m_scanner.atSign(')') || m_scanner.atKeyword("or");
    }

    Query operand()
    {
        if (atConjunctionEnd() || m_scanner.atKeyword("and"))
            throw QueryError(m_scanner.position(), "a word is missing here");
        const auto begin = m_scanner.position();
        if (++m_depth > deepestNesting)
            throw QueryError(begin, "nested too deeply");
        Query query = m_scanner.takeKeyword("not") ? Query{Kind::Not, {}, {operand()}}
                      : m_scanner.atSign('(')      ? Query{Kind::All, {}, {parenthesised()}}
                      : atQuantifier()             ? quantified()
                                                   : takeTerm(m_scanner);
        --m_depth;
        query.begin = begin;
        query.end = m_scanner.position();
        return query;
    }

    Query parenthesised()
    {
        const auto opening = m_scanner.position();
        m_scanner.skip(1);
        Query inner = alternatives();
        if (m_scanner.atEnd())
            throw QueryError(opening, "this \"(\" is never closed");
        m_scanner.skip(1);
        return inner;
    }

    bool atQuantifier() const
    {
        const auto name = m_scanner.nameAhead();
        return m_scanner.rest().substr(name.size()).starts_with('(')
               && std::ranges::count(quantifierNames, lowered(name)) > 0;
    }

    Query quantified()
    {
        const auto name = lowered(m_scanner.nameAhead());
        m_scanner.skip(name.size());
        Query query{name == "all" ? Kind::Every : Kind::Count, {}, {parenthesised()}};
        query.test = name == "any" ? Query::Test::AtLeast : Query::Test::Equals;
        query.number = name == "none" ? 0 : 1;
        if (name == "count")
            takeCountComparison(m_scanner, query);
        return query;
    }

    QueryScanner m_scanner;
    int m_depth = 0;
};

} // namespace

Query parseQuery(std::string_view text)
{
    return QueryParser(text).parse();
}

} // namespace crosshatch
