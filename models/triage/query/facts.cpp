#include "models/triage/query/facts.h"

#include <algorithm>

namespace crosshatch {
namespace {

void addNeeds(const Query& query, QueryNeeds& needs)
{
    using enum Query::Kind;
    const auto kind = query.kind;
    const auto is = [&](const char* value) {
        return kind == Is && std::ranges::count(query.values, value) > 0;
    };
    needs.notes |= kind == Status || kind == Owner || kind == Note || is("noted");
    needs.origins |= kind == Author || kind == Age;
    needs.causes |= needs.origins || kind == Cause || kind == Site || is("unresolved");
    needs.savedQueries |= kind == Saved;
    for (const Query& operand : query.operands)
        addNeeds(operand, needs);
}

} // namespace

QueryNeeds needsOf(const Query& query)
{
    QueryNeeds needs;
    addNeeds(query, needs);
    return needs;
}

} // namespace crosshatch
