#include "models/triage/query/completion.h"

#include "models/domain/text.h"
#include "models/triage/operators/name_facets.h"
#include "models/triage/query/fields.h"
#include "models/triage/query/scanner.h"

#include <algorithm>
#include <set>
#include <utility>

namespace crosshatch {
namespace {

constexpr std::size_t mostCompletions = 200;

std::span<const std::string> wordsFor(const QueryVocabulary& vocabulary, Query::Kind kind)
{
    const auto found = vocabulary.find(kind);
    return found == vocabulary.end() ? std::span<const std::string>() : found->second;
}

std::vector<Completion> termStarts(const std::string& part, const QueryVocabulary& vocabulary)
{
    std::vector<Completion> choices;
    const auto offer = [&](const std::string& text, std::string_view meaning) {
        if (lowered(text).starts_with(part))
            choices.push_back({text, std::string(meaning)});
    };
    for (const QueryField& field : queryFields())
        offer(std::string(field.name) + (field.kind == Query::Kind::Age ? '>' : ':'),
              field.meaning);
    for (const std::string& column : wordsFor(vocabulary, Query::Kind::Device)) {
        if (queryValue(column) == column)
            offer(column + ':', "the outcome or change in this column");
    }
    for (const auto name : quantifierNames)
        offer(std::string(name) + '(', "of the test's columns");
    return choices;
}

std::vector<Completion> termValues(Query::Kind kind, const std::string& part,
                                   const QueryVocabulary& vocabulary)
{
    auto values = allowedValues(kind);
    const auto more = wordsFor(vocabulary, kind);
    values.insert(values.end(), more.begin(), more.end());
    if (kind == Query::Kind::Age)
        values = {"30d", "6m", "1y", "2y"};
    std::erase_if(values, [&](std::string_view value) { return !containsCaseBlind(value, part); });
    std::ranges::stable_partition(
        values, [&](std::string_view value) { return lowered(value).starts_with(part); });
    values.resize(std::min(values.size(), mostCompletions));
    std::vector<Completion> choices;
    choices.reserve(values.size());
    for (const auto value : values)
        choices.push_back({queryValue(value)});
    return choices;
}

} // namespace

QueryVocabulary vocabularyOf(const Matrix& matrix, const NameFacets& facets)
{
    std::map<Query::Kind, std::set<std::string_view>> words;
    const TestCatalog& catalog = matrix.catalog();
    std::optional<GroupId> lastGroup;
    for (const Matrix::Row& row : matrix.rows()) {
        if (const GroupId group = catalog.groupOf(row.test);
            std::exchange(lastGroup, group) != group) {
            words[Query::Kind::File].insert(catalog.group(group).file);
            words[Query::Kind::Class].insert(catalog.group(group).className);
        }
    }
    for (const Matrix::ColumnView& column : matrix.columns())
        words[Query::Kind::Device].insert(column.name);
    for (const auto& [kind, table] :
         {std::pair(Query::Kind::Op, &facets.ops()), {Query::Kind::Dtype, &facets.dtypes()}}) {
        for (std::uint32_t id = 0; id < table->size(); ++id)
            words[kind].insert((*table)[id]);
    }
    QueryVocabulary vocabulary;
    for (auto& [kind, values] : words) {
        values.erase("");
        vocabulary[kind].assign(values.begin(), values.end());
    }
    return vocabulary;
}

Completions completeQuery(std::string_view typed, const QueryVocabulary& vocabulary)
{
    const auto termStart = typed.find_last_of(" \t(") + 1;
    const auto term = typed.substr(termStart);
    if (std::ranges::count(typed, '"') % 2 != 0 || contains(term, "\"") || contains(term, "~"))
        return {};
    const auto sign = term.find_first_of(":=<>");
    if (sign == std::string_view::npos)
        return {termStart, termStarts(lowered(term), vocabulary)};

    const auto name = lowered(term.substr(0, sign));
    const QueryField* field = findField(name);
    const auto columns = wordsFor(vocabulary, Query::Kind::Device);
    if (!field && std::ranges::count(columns, name, lowered) == 0)
        return {};
    const auto valueStart = term.find_last_of(":=<>,") + 1;
    return {termStart + valueStart, termValues(field ? field->kind : Query::Kind::OnColumn,
                                               lowered(term.substr(valueStart)), vocabulary)};
}

} // namespace crosshatch
