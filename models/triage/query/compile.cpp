#include "models/triage/query/fields.h"
#include "models/triage/query/filters.h"
#include "models/triage/query/matcher.h"
#include "models/triage/query/selection.h"

#include <algorithm>
#include <bitset>

namespace crosshatch {
namespace {

using MaskBytes = std::vector<std::uint8_t>;

bool keepsAny(RowMask cells)
{
    return std::ranges::find(cells, 1) != cells.end();
}

RowFilter allOf(std::vector<RowFilter> rowFilters)
{
    return [rowFilters = std::move(rowFilters)](std::uint32_t row, RowMask cells) {
        for (auto rowFilter = rowFilters.begin(); rowFilter != rowFilters.end() && keepsAny(cells);
             ++rowFilter)
            (*rowFilter)(row, cells);
    };
}

RowFilter negated(RowFilter rowFilter)
{
    return [rowFilter = std::move(rowFilter), held = MaskBytes()](std::uint32_t row,
                                                                  RowMask cells) mutable {
        held.assign(cells.begin(), cells.end());
        rowFilter(row, held);
        for (std::size_t column = 0; column < cells.size(); ++column)
            cells[column] &= held[column] ^ 1U;
    };
}

RowFilter anyOf(std::vector<RowFilter> rowFilters)
{
    for (RowFilter& rowFilter : rowFilters)
        rowFilter = negated(std::move(rowFilter));
    return negated(allOf(std::move(rowFilters)));
}

/// Holds for a row by how many of all its cells get through `rowFilter`.
RowFilter counting(RowFilter rowFilter, std::size_t columns, Query::Test test, std::int64_t number)
{
    return filterByRow(
        [=, rowFilter = std::move(rowFilter), held = MaskBytes()](std::uint32_t row) mutable {
            held.assign(columns, 1);
            rowFilter(row, held);
            return compares(std::ranges::count(held, 1), test, number);
        });
}

template <typename Enum, std::size_t Size>
std::bitset<Size> namedBy(const Query& term, bool (*names)(std::string_view, Enum))
{
    std::bitset<Size> named;
    for (std::size_t value = 0; value < Size; ++value) {
        named[value] = std::ranges::any_of(term.values, [&](const std::string& word) {
            return names(word, static_cast<Enum>(value));
        });
    }
    return named;
}

class QueryCompiler {
public:
    QueryCompiler(const Matrix& matrix, const QueryFacts& facts) : m_matrix(matrix), m_facts(facts)
    {
    }

    RowFilter compile(const Query& query) const
    {
        using enum Query::Kind;
        switch (query.kind) {
        case All:
            return allOf(operandsOf(query));
        case Any:
            return anyOf(operandsOf(query));
        case Not:
            return negated(compile(query.operands[0]));
        case Count:
            return counting(compile(query.operands[0]), m_matrix.columnCount(), query.test,
                            query.number);
        case Every:
            return counting(negated(compile(query.operands[0])), m_matrix.columnCount(),
                            Query::Test::Equals, 0);
        case OnColumn:
            return counting(allOf({inColumns(query, {query.column}), outcomeOrChange(query)}),
                            m_matrix.columnCount(), Query::Test::AtLeast, 1);
        case Word:
        case Name:
            return nameFilter(m_matrix, query);
        case File:
        case Class:
            return placeFilter(m_matrix, query);
        case Op:
        case Dtype:
            return facetFilter(m_matrix, query, m_facts);
        case Message:
            return inMessage(query);
        case Device:
            return inColumns(query, query.values);
        case Outcome:
        case Before:
            return withOutcome(query);
        case Change:
            return withChange(query);
        case Cause:
        case Site:
        case Author:
        case Age:
            return causeFilter(query, m_facts);
        case Status:
        case Owner:
        case Note:
            return noteFilter(query, m_facts);
        case Is:
            return stateFilter(m_matrix, query, m_facts);
        case Saved:
            break;
        }
        throw QueryError(query.begin, "this term needs the saved queries, which were not read");
    }

    RowFilter inColumns(const Query& term, const std::vector<std::string>& devices) const
    {
        try {
            return filterByCell([named = columnsNamed(m_matrix, devices)](CellAddress at) {
                return static_cast<bool>(named[at.column]);
            });
        } catch (const Error& error) {
            throw QueryError(term.begin, error.what());
        }
    }

private:
    std::vector<RowFilter> operandsOf(const Query& query) const
    {
        std::vector<RowFilter> rowFilters;
        rowFilters.reserve(query.operands.size());
        for (const Query& operand : query.operands)
            rowFilters.push_back(compile(operand));
        return rowFilters;
    }

    void requireBase(const Query& term) const
    {
        if (!m_matrix.base())
            throw QueryError(term.begin, "this term needs a base run to compare with");
    }

    RowFilter withOutcome(const Query& term) const
    {
        const auto named = namedBy<Outcome, outcomeNames.size()>(term, namesOutcome);
        const Matrix& matrix = m_matrix;
        if (term.kind != Query::Kind::Before)
            return filterByCell(
                [&matrix, named](CellAddress at) { return named[raw(matrix.after(at).outcome)]; });
        requireBase(term);
        return filterByCell(
            [&matrix, named](CellAddress at) { return named[raw(matrix.before(at).outcome)]; });
    }

    RowFilter withChange(const Query& term) const
    {
        requireBase(term);
        return filterByCell(
            [&matrix = m_matrix, named = namedBy<Change, changeNames.size()>(term, namesChange)](
                CellAddress at) { return named[raw(matrix.change(at))]; });
    }

    /// "flaky" names both, and is taken for the outcome.
    RowFilter outcomeOrChange(const Query& term) const
    {
        Query changes = term;
        std::erase_if(changes.values, isOutcomeWord);
        return changes.values.empty() ? withOutcome(term)
                                      : anyOf({withOutcome(term), withChange(changes)});
    }

    RowFilter inMessage(const Query& term) const
    {
        return filterByCell(
            [&matrix = m_matrix, matches = TextMatcher(term),
             answers = Answers(m_matrix.head().texts.messages.size())](CellAddress at) mutable {
                return answers.of(raw(matrix.after(at).message),
                                  [&] { return matches(matrix.message(at)); });
            });
    }

    const Matrix& m_matrix;
    const QueryFacts& m_facts;
};

/// Collects the columns that terms such as `xpu:fail` name. False if another term picks cells.
bool collectNamedColumns(const Query& query, std::vector<std::string>& columns)
{
    using enum Query::Kind;
    if (query.kind == OnColumn)
        columns.push_back(query.column);
    if (query.kind == All || query.kind == Any || query.kind == Not) {
        return std::ranges::all_of(query.operands, [&](const Query& operand) {
            return collectNamedColumns(operand, columns);
        });
    }
    return query.kind != Device && query.kind != Outcome && query.kind != Before
           && query.kind != Change;
}

} // namespace

RowFilter compileQuery(const Matrix& matrix, const Query& query, const QueryFacts& facts)
{
    const QueryCompiler compiler(matrix, facts);
    RowFilter rowFilter = compiler.compile(query);
    // Whoever patches `xpu:fail` does not mean the other red cells of those tests.
    std::vector<std::string> columns;
    if (collectNamedColumns(query, columns) && !columns.empty())
        return allOf({compiler.inColumns(query, columns), std::move(rowFilter)});
    return rowFilter;
}

} // namespace crosshatch
