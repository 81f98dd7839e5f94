#include "models/triage/query/saved.h"

#include <algorithm>

namespace crosshatch {
namespace {

/// Makes errors in the text of a saved query point at the term that names it.
void moveTo(Query& query, const Query& term)
{
    query.begin = term.begin;
    query.end = term.end;
    for (Query& operand : query.operands)
        moveTo(operand, term);
}

Query parseSaved(const Query& term, const std::string& name, std::span<const SavedQuery> saved)
{
    const auto found = std::ranges::find(saved, name, &SavedQuery::name);
    if (found == saved.end())
        throw QueryError(term.begin, "no saved query \"" + name + "\"");
    try {
        Query query = parseQuery(found->text);
        moveTo(query, term);
        return query;
    } catch (const QueryError& error) {
        throw QueryError(term.begin, "the saved query \"" + name + "\" is faulty: " + error.what());
    }
}

void expandSaved(Query& query, std::span<const SavedQuery> saved, std::vector<std::string>& open)
{
    for (Query& operand : query.operands)
        expandSaved(operand, saved, open);
    if (query.kind != Query::Kind::Saved)
        return;
    for (const std::string& name : query.values) {
        if (std::ranges::count(open, name) > 0)
            throw QueryError(query.begin, "the saved query \"" + name + "\" uses itself");
        open.push_back(name);
        expandSaved(query.operands.emplace_back(parseSaved(query, name, saved)), saved, open);
        open.pop_back();
    }
    query.kind = Query::Kind::Any;
    query.values.clear();
}

} // namespace

std::vector<SavedQuery> builtInQueries()
{
    return {
        {"newly-broken", "change:broken", "Newly broken"},
        {"untriaged", "outcome:red not is:noted", "Red, with no note yet"},
        {"one-backend", "outcome:red one(outcome:red) any(outcome:green)",
         "Red on exactly one backend, and green on another"},
        {"everywhere", "outcome:red none(outcome:green) count(outcome:red)>1",
         "Red on several backends, and green on none"},
        {"skipped-here", "outcome:skip,xfail any(outcome:green)",
         "Silenced, though green on another backend"},
        {"runs-nowhere", "outcome:skip none(outcome:ran)", "Runs nowhere"},
        {"old-skips", "age>1y", "Silenced for over a year"},
        {"stale-xfails", "outcome:xpass", "Expected to fail, but passes"},
        {"lost-coverage", "change:muted,vanished,not-reported",
         "Ran in the base, and no longer does"},
    };
}

Query withSavedQueries(Query query, std::span<const SavedQuery> saved)
{
    std::vector<std::string> open;
    expandSaved(query, saved, open);
    return query;
}

} // namespace crosshatch
