#include "models/triage/query/editing.h"

#include "models/domain/text.h"
#include "models/triage/query/fields.h"
#include "models/triage/query/scanner.h"

#include <algorithm>

namespace crosshatch {
namespace {

/// The parser wraps what stands in parentheses as a conjunction of one, which is left whole.
std::span<const Query> requiredTerms(const Query& query)
{
    if (query.kind == Query::Kind::All && query.operands.size() != 1)
        return query.operands;
    return {&query, 1};
}

const Query* findRequired(std::span<const Query> terms, std::string_view field)
{
    const auto found = std::ranges::find_if(terms, [&](const Query& term) {
        return term.kind == findField(field)->kind && term.test == Query::Test::Holds;
    });
    return found == terms.end() ? nullptr : &*found;
}

} // namespace

std::vector<std::string> requiredValues(std::string_view text, std::string_view field)
{
    const Query query = parseQuery(text);
    const Query* term = findRequired(requiredTerms(query), field);
    return term ? term->values : std::vector<std::string>();
}

std::string withRequiredValues(std::string_view text, std::string_view field,
                               const std::vector<std::string>& values)
{
    std::string written;
    for (const std::string& value : values)
        written += (written.empty() ? std::string(field) + ':' : ",") + queryValue(value);

    const Query query = parseQuery(text);
    const auto terms = requiredTerms(query);
    const Query* old = findRequired(terms, field);
    if (!old && values.empty())
        return std::string(text);
    std::vector<std::string> parts;
    for (const Query& term : terms) {
        const std::string part(text.substr(term.begin, term.end - term.begin));
        if (&term != old)
            parts.push_back(term.kind == Query::Kind::Any ? '(' + part + ')' : part);
        else if (!written.empty())
            parts.push_back(written);
    }
    if (!old)
        parts.push_back(written);
    return joined(parts, " ");
}

std::string withValueToggled(std::string_view text, std::string_view field,
                             const std::string& value)
{
    auto values = requiredValues(text, field);
    if (std::erase(values, lowered(value)) == 0)
        values.push_back(lowered(value));
    return withRequiredValues(text, field, values);
}

} // namespace crosshatch
