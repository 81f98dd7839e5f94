#include "models/domain/dtype.h"
#include "models/domain/text.h"
#include "models/suite/operator_names.h"
#include "models/triage/causes/cause_table.h"
#include "models/triage/note_book.h"
#include "models/triage/operators/name_facets.h"
#include "models/triage/query/filters.h"
#include "models/triage/query/matcher.h"

#include <algorithm>

namespace crosshatch {
namespace {

const CauseTable& causesFor(const Query& term, const QueryFacts& facts)
{
    if (!facts.causes || (needsOf(term).origins && !facts.causes->hasOrigins))
        throw QueryError(term.begin, "this term needs the repository of the tests");
    return *facts.causes;
}

const NoteBook& notesFor(const Query& term, const QueryFacts& facts)
{
    if (!facts.notes)
        throw QueryError(term.begin, "this term needs the notes, which were not read");
    return *facts.notes;
}

/// Where history is missing, a site is known to be older than something, but never younger.
bool hasAge(const Origin& origin, const Query& term, std::int64_t now)
{
    const auto age = ageOf(origin, now);
    return age && (age->isExact || term.test >= Query::Test::AtLeast)
           && compares(age->days, term.test, term.number);
}

} // namespace

RowFilter causeFilter(const Query& term, const QueryFacts& facts)
{
    const CauseTable& table = causesFor(term, facts);
    const TextMatcher matches(term);
    std::vector<bool> holds;
    for (const auto& [kind, location, origin] : table.sites) {
        if (term.kind == Query::Kind::Age)
            holds.push_back(hasAge(origin, term, facts.now));
        else if (term.kind == Query::Kind::Author)
            holds.push_back(origin.certainty == Origin::Certainty::Exact
                            && matches(origin.commit.author));
        else
            holds.push_back(matches(term.kind == Query::Kind::Cause ? kind : location.place()));
    }
    return filterByCell([&table, holds](CellAddress at) {
        const ResponsibleSite* site = table.at(at);
        return site && holds[static_cast<std::size_t>(site - table.sites.data())];
    });
}

RowFilter noteFilter(const Query& term, const QueryFacts& facts)
{
    return filterByCell([&notes = notesFor(term, facts), kind = term.kind,
                         matches =
                             TextMatcher(term, term.kind == Query::Kind::Status)](CellAddress at) {
        const Note* note = notes.at(at);
        if (note && kind == Query::Kind::Note)
            return matches(note->text.comment) || matches(note->text.link);
        return note && matches(kind == Query::Kind::Status ? note->text.status : note->text.owner);
    });
}

RowFilter facetFilter(const Matrix& matrix, const Query& term, const QueryFacts& facts)
{
    const auto facets = facts.facets ? facts.facets : std::make_shared<NameFacets>(matrix);
    const bool isOp = term.kind == Query::Kind::Op;
    // Sources say `nn.functional.relu` and `np.half`, where names say neither.
    Query spelled = term;
    for (std::string& value : spelled.values) {
        if (isOp && term.test != Query::Test::Matches)
            value = std::string(withoutQueryPrefixes(value));
        const auto dtype = canonicalDtype(afterLast(value, '.'));
        if (term.test != Query::Test::Matches)
            value = isOp || dtype.empty() ? replaced(value, '.', '_') : std::string(dtype);
    }
    return filterByRow([facets, isOp, matches = TextMatcher(spelled, true),
                        answers = Answers((isOp ? facets->ops() : facets->dtypes()).size())](
                           std::uint32_t row) mutable {
        return answers.of(isOp ? facets->opId(row) : facets->dtypeId(row),
                          [&] { return matches(isOp ? facets->op(row) : facets->dtype(row)); });
    });
}

RowFilter stateFilter(const Matrix& matrix, const Query& term, const QueryFacts& facts)
{
    const auto asks = [&](const char* state) { return std::ranges::count(term.values, state) > 0; };
    const NoteBook* notes = asks("noted") ? &notesFor(term, facts) : nullptr;
    const CauseTable* causes = asks("unresolved") ? &causesFor(term, facts) : nullptr;
    return filterByCell([&matrix, notes, causes, moved = asks("moved")](CellAddress at) {
        const Matrix::Row& row = matrix.rows()[at.row];
        return (moved && row.test != row.baseTest) || (notes && notes->at(at))
               || (causes && hasCause(matrix.after(at).outcome) && !causes->at(at));
    });
}

} // namespace crosshatch
