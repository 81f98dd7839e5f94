#include "models/triage/query/terms.h"

#include "models/domain/text.h"
#include "models/suite/pattern.h"
#include "models/triage/query/fields.h"

#include <algorithm>
#include <charconv>

namespace crosshatch {
namespace {

bool isOrdering(Query::Test test)
{
    return test >= Query::Test::Less;
}

/// The number that `text` starts with, which is then taken off it.
std::optional<std::int32_t> takeNumber(std::string_view& text)
{
    std::int32_t number = 0;
    const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (failure != std::errc() || number < 0)
        return std::nullopt;
    text.remove_prefix(static_cast<std::size_t>(end - text.data()));
    return number;
}

std::int64_t takeDays(QueryScanner& scanner)
{
    constexpr std::array<std::pair<std::string_view, std::int64_t>, 4> units{
        {{"d", 1}, {"w", 7}, {"m", 30}, {"y", 365}}};
    const auto start = scanner.position();
    const auto value = lowered(scanner.takeValue(false));
    std::string_view unit = value;
    const auto number = takeNumber(unit);
    for (const auto& [name, days] : units) {
        if (number && unit == name)
            return *number * days;
    }
    throw QueryError(start, "an age is a number with d, w, m or y, as in age>1y");
}

void checkQueryValue(const Query& term, std::string_view field, std::size_t position)
{
    const std::string& value = term.values.back();
    if (value.empty() && term.test != Query::Test::Equals)
        throw QueryError(position, std::string(field) + " needs a value");
    if (term.test == Query::Test::Matches) {
        try {
            const Pattern compiled(value);
        } catch (const Error& error) {
            throw QueryError(position, std::string("no regular expression: ") + error.what());
        }
    }
    const auto allowed = allowedValues(term.kind);
    if (!allowed.empty() && std::ranges::count(allowed, value) == 0) {
        throw QueryError(position, "no " + std::string(field) + " \"" + value + "\"; use "
                                       + joined(allowed, ", "));
    }
}

void takeValues(QueryScanner& scanner, Query& term, std::string_view field)
{
    for (;; scanner.skip(1)) {
        const auto start = scanner.position();
        // A comma may be part of an expression, as in "x{1,2}".
        const auto value = scanner.takeValue(term.test != Query::Test::Matches);
        term.values.push_back(term.test == Query::Test::Holds ? lowered(value) : value);
        checkQueryValue(term, field, start);
        if (!scanner.rest().starts_with(','))
            return;
    }
}

Query takeFieldTerm(QueryScanner& scanner, const QueryField& field, Query::Test test)
{
    const std::string name(field.name);
    Query term{field.kind, {}, {}, test};
    const bool isAge = field.values == QueryField::Values::Days;
    const bool hasNames = field.values == QueryField::Values::Names;
    if (isAge != isOrdering(test) || (hasNames && test == Query::Test::Matches)) {
        throw QueryError(scanner.position() - 1, name + " is followed by "
                                                     + (isAge      ? "< or >, as in age>1y"
                                                        : hasNames ? ":"
                                                                   : ":, = or ~"));
    }
    if (hasNames)
        term.test = Query::Test::Holds;
    if (isAge)
        term.number = takeDays(scanner);
    else
        takeValues(scanner, term, name);
    return term;
}

/// Nothing if what follows the name is no list of outcomes or changes.
std::optional<Query> takeColumnTerm(QueryScanner& scanner, const std::string& column)
{
    const auto start = scanner.position();
    const auto allowed = allowedValues(Query::Kind::OnColumn);
    if (std::ranges::count(allowed, lowered(scanner.nameAhead())) == 0) {
        if (!std::ranges::all_of(column, isAlphanumeric))
            return std::nullopt;
        throw QueryError(start - column.size() - 1,
                         "\"" + column + "\" is no field, or \"" + std::string(scanner.nameAhead())
                             + "\" no outcome or change; put text to search for in quotes");
    }
    Query term{Query::Kind::OnColumn, {}, {}, Query::Test::Holds, column};
    takeValues(scanner, term, "outcome or change");
    return term;
}

/// The signs of other search boxes would match no name, and so look like an answer.
Query takeWord(QueryScanner& scanner)
{
    const auto start = scanner.position();
    const bool isQuoted = scanner.rest().starts_with('"');
    const auto word = lowered(scanner.takeValue(false));
    const auto refuseIf = [&](bool isForeign, const std::string& advice) {
        if (isForeign && !isQuoted)
            throw QueryError(start, advice + "; to search for the text, put it between \" and \"");
    };
    refuseIf(word.size() > 1 && (word[0] == '-' || word[0] == '!') && isLower(word[1]),
             "write \"not " + word.substr(word.empty() ? 0 : 1) + "\"");
    refuseIf(contains(word, "*") && !contains(word, "["),
             "* is no wildcard; write an expression, as in name~add.*int");
    refuseIf(word.starts_with("“") || word.starts_with("„"), "this quote is a curly one");
    return {Query::Kind::Word, {word}};
}

} // namespace

Query takeTerm(QueryScanner& scanner)
{
    const auto name = lowered(scanner.nameAhead());
    QueryScanner ahead = scanner;
    ahead.skip(name.size());
    const auto test = name.empty() ? std::nullopt : ahead.takeTest();
    std::optional<Query> term;
    if (const QueryField* field = findField(name); field && test)
        term = takeFieldTerm(ahead, *field, *test);
    else if (test == Query::Test::Holds)
        term = takeColumnTerm(ahead, name);
    if (!term)
        return takeWord(scanner);
    scanner = ahead;
    return std::move(*term);
}

void takeCountComparison(QueryScanner& scanner, Query& count)
{
    scanner.atEnd();
    const auto start = scanner.position();
    const auto test = scanner.takeTest();
    scanner.atEnd();
    const auto value = scanner.takeValue(false);
    std::string_view afterNumber = value;
    const auto number = takeNumber(afterNumber);
    if (!test || !(isOrdering(*test) || test == Query::Test::Equals) || !number
        || !afterNumber.empty())
        throw QueryError(start,
                         "count(...) is compared with a number, as in count(outcome:red)>=2");
    count.test = *test;
    count.number = *number;
}

} // namespace crosshatch
