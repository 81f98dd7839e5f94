#include "models/domain/text.h"
#include "models/triage/query/filters.h"
#include "models/triage/query/matcher.h"

#include <algorithm>
#include <vector>

namespace crosshatch {
namespace {

/// Tries each spelling of both runs once, and then answers for cells.
class NameFormAnswers {
public:
    template <typename Test>
    NameFormAnswers(const Matrix& matrix, Test test) : m_matrix(matrix)
    {
        for (const NameForm& nameForm : matrix.head().texts.nameForms)
            m_inHead.push_back(test(nameForm));
        if (matrix.base()) {
            for (const NameForm& nameForm : matrix.base()->texts.nameForms)
                m_inBase.push_back(test(nameForm));
        }
        m_holdsAnywhere =
            std::ranges::count(m_inHead, true) + std::ranges::count(m_inBase, true) > 0;
    }

    bool holdsAnywhere() const { return m_holdsAnywhere; }

    bool holds(CellAddress at) const
    {
        if (const Cell cell = m_matrix.after(at))
            return m_inHead[raw(cell.nameForm)];
        const Cell old = m_matrix.before(at);
        return old && m_inBase[raw(old.nameForm)];
    }

private:
    const Matrix& m_matrix;
    std::vector<bool> m_inHead;
    std::vector<bool> m_inBase;
    bool m_holdsAnywhere = false;
};

/// Whether a match of `value` could take in a part of a device token such as "_cuda".
bool mayOverlap(std::string_view value, std::string_view token)
{
    if (token.empty())
        return false;
    for (std::size_t size = 1; size <= token.size(); ++size) {
        const auto end = std::string(token.substr(token.size() - size)) + "_";
        if (value.ends_with(token.substr(0, size)) || value.starts_with(end))
            return true;
    }
    return contains(value, token) || contains(token, value) || contains(value, "[");
}

/// unittest writes "Class.test_a", and "test_a (__main__.Class)".
Query withUnittestIds(Query term)
{
    if (term.kind != Query::Kind::Word)
        return term;
    constexpr std::string_view script = "__main__.";
    std::string id = term.values[0];
    const bool isInScript = id.starts_with(script);
    id.erase(0, isInScript ? script.size() : 0);
    if (const auto dot = id.find(".test"); dot != id.npos)
        term.values.push_back(id.replace(dot, 1, "::"));
    else if (isInScript)
        term.values.push_back("::" + id + "::");
    return term;
}

RowFilter ownNameFilter(const Matrix& matrix, const Query& given)
{
    const Query term = withUnittestIds(given);
    const bool wholeId = term.kind == Query::Kind::Word
                         && (contains(term.values.back(), "::") || contains(term.values[0], ".py"));
    // Building reported names is slow, so first see whether the device could be in a match. An
    // expression sees only the row's name, or "^...$" would mean another thing in each column.
    const NameFormAnswers mayDiffer(matrix, [&](const NameForm& nameForm) {
        return wholeId
               || (term.test != Query::Test::Matches
                   && std::ranges::any_of(term.values, [&](std::string_view value) {
                          return !nameForm.parameter.text.empty()
                                 || mayOverlap(value, nameForm.token);
                      }));
    });
    return [&matrix, wholeId, mayDiffer, matches = TextMatcher(term)](std::uint32_t row,
                                                                      RowMask cells) {
        const TestId test = matrix.rows()[row].test;
        if (wholeId ? matches(matrix.catalog().label(test)) : matches(matrix.catalog().name(test)))
            return;
        if (!mayDiffer.holdsAnywhere())
            return void(std::ranges::fill(cells, 0));
        for (CellAddress at{row, 0}; at.column < cells.size(); ++at.column) {
            auto& kept = cells[at.column];
            kept = kept != 0 && mayDiffer.holds(at)
                   && matches(wholeId ? matrix.reported(at).nodeId() : matrix.reported(at).name);
        }
    };
}

/// Keeps a cell whose file, class or name holds the word.
RowFilter wordFilter(const Matrix& matrix, const Query& term)
{
    const TextMatcher matches(term);
    const NameFormAnswers reported(matrix, [&](const NameForm& nameForm) {
        return matches(nameForm.file) || matches(nameForm.className);
    });
    const TestCatalog& catalog = matrix.catalog();
    return [&matrix, &catalog, matches, reported, byName = ownNameFilter(matrix, term),
            ofGroup = Answers(catalog.groups().size()),
            wanted = std::vector<std::uint8_t>()](std::uint32_t row, RowMask cells) mutable {
        const GroupId id = matrix.groupOf(row);
        const auto inRow = [&] {
            return matches(catalog.group(id).file) || matches(catalog.group(id).className);
        };
        if (ofGroup.of(raw(id), inRow))
            return;
        if (!reported.holdsAnywhere())
            return byName(row, cells);
        wanted.assign(cells.begin(), cells.end());
        byName(row, cells);
        for (CellAddress at{row, 0}; at.column < cells.size(); ++at.column)
            cells[at.column] =
                cells[at.column] != 0 || (wanted[at.column] != 0 && reported.holds(at));
    };
}

} // namespace

RowFilter nameFilter(const Matrix& matrix, const Query& given)
{
    if (given.kind == Query::Kind::Word && !contains(given.values[0], "::"))
        return wordFilter(matrix, given);
    return ownNameFilter(matrix, given);
}

RowFilter placeFilter(const Matrix& matrix, const Query& term)
{
    const bool isFile = term.kind == Query::Kind::File;
    const TextMatcher matches(term);
    const NameFormAnswers reported(matrix, [&](const NameForm& nameForm) {
        return term.test != Query::Test::Matches
               && matches(isFile ? nameForm.file : nameForm.className);
    });
    const TestCatalog& catalog = matrix.catalog();
    return [&matrix, &catalog, isFile, matches, ofGroup = Answers(catalog.groups().size()),
            byCell = filterByCell([reported](CellAddress at) { return reported.holds(at); })](
               std::uint32_t row, RowMask cells) mutable {
        const GroupId group = matrix.groupOf(row);
        const auto inRow = [&] {
            return matches(isFile ? catalog.group(group).file : catalog.group(group).className);
        };
        if (!ofGroup.of(raw(group), inRow))
            byCell(row, cells);
    };
}

} // namespace crosshatch
