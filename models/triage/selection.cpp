#include "models/triage/selection.h"

#include "models/domain/backend.h"
#include "models/domain/text.h"

#include <algorithm>
#include <functional>

namespace crosshatch {
namespace {

using Kind = Query::Kind;
using Predicate = std::function<bool(CellAddress)>;

bool containsAny(std::string_view text, const std::vector<std::string>& values)
{
    return std::ranges::any_of(values, [&](auto& value) { return containsCaseBlind(text, value); });
}

/// Asks `test` once for each key, and remembers.
template <typename KeyOf, typename Test>
Predicate memoized(std::size_t keyCount, KeyOf keyOf, Test test)
{
    return [=, answers = std::vector<std::optional<bool>>(keyCount)](CellAddress at) mutable {
        auto& answer = answers[keyOf(at)];
        if (!answer)
            answer = test(at);
        return *answer;
    };
}

class Compiler {
public:
    explicit Compiler(const Matrix& matrix) : m_matrix(matrix) {}

    Predicate compile(const Query& query) const
    {
        const Matrix& matrix = m_matrix;
        switch (query.kind) {
        case Kind::All:
        case Kind::Any:
        case Kind::Not:
            return combine(query);
        case Kind::Word:
        case Kind::Name:
            return inName(query);
        case Kind::File:
            return inSpelling(query, &Spelling::file);
        case Kind::Class:
            return inSpelling(query, &Spelling::className);
        case Kind::Message:
            return memoized(
                matrix.head().texts.messages.size(),
                [&](CellAddress at) { return raw(matrix.after(at).message); },
                [&](CellAddress at) { return containsAny(matrix.message(at), query.values); });
        case Kind::Device:
            return [named = columnsNamed(matrix, query.values)](CellAddress at) {
                return named[at.column];
            };
        case Kind::Outcome:
            return among(query, [&](CellAddress at) { return matrix.after(at).outcome; });
        case Kind::Change:
            if (!matrix.base())
                throw Error("change: needs a base run to compare with");
            return among(query, [&](CellAddress at) { return matrix.change(at); });
        }
        return {};
    }

private:
    Predicate combine(const Query& query) const
    {
        std::vector<Predicate> operands;
        operands.reserve(query.operands.size());
        for (const Query& operand : query.operands)
            operands.push_back(compile(operand));
        return [kind = query.kind, operands = std::move(operands)](CellAddress at) {
            const auto holds = [&](const Predicate& operand) { return operand(at); };
            if (kind == Kind::All)
                return std::ranges::all_of(operands, holds);
            return std::ranges::any_of(operands, holds) == (kind == Kind::Any);
        };
    }

    template <typename ValueOf>
    static Predicate among(const Query& query, ValueOf valueOf)
    {
        return memoized(
            std::max(changeNames.size(), outcomeNames.size()),
            [=](CellAddress at) { return raw(valueOf(at)); },
            [=, &query](CellAddress at) {
                return std::ranges::count(query.values, nameOf(valueOf(at))) > 0;
            });
    }

    /// Numbers the spellings of both runs from one; zero is a cell with no result.
    std::size_t spellingKey(CellAddress at) const
    {
        if (const Cell cell = m_matrix.after(at))
            return 1 + raw(cell.spelling);
        const Cell old = m_matrix.before(at);
        return old ? 1 + m_matrix.head().texts.spellings.size() + raw(old.spelling) : 0;
    }

    template <typename Test>
    Predicate bySpelling(Test test) const
    {
        const auto count = 1 + m_matrix.head().texts.spellings.size()
                           + (m_matrix.base() ? m_matrix.base()->texts.spellings.size() : 0);
        return memoized(
            count, [this](CellAddress at) { return spellingKey(at); },
            [=, this](CellAddress at) {
                const Spelling* spelling = m_matrix.reported(at).spelling;
                return spelling && test(*spelling);
            });
    }

    Predicate inSpelling(const Query& query, std::string Spelling::*part) const
    {
        const auto reported = bySpelling(
            [part, &query](const Spelling& one) { return containsAny(one.*part, query.values); });
        const auto inRow = [this, &query](CellAddress at) {
            const TestCatalog& catalog = m_matrix.catalog();
            const auto group = catalog.group(catalog.groupOf(m_matrix.rows()[at.row].test));
            return containsAny(query.kind == Kind::File ? group.file : group.className,
                               query.values);
        };
        return
            [=, this](CellAddress at) { return spellingKey(at) == 0 ? inRow(at) : reported(at); };
    }

    /// Matches the row's name or the cell's reported one. A word that is written like a test's id
    /// is matched against the whole id.
    Predicate inName(const Query& query) const
    {
        const auto& values = query.values;
        const bool wholeId =
            query.kind == Kind::Word && (contains(values[0], "::") || contains(values[0], ".py"));
        const auto inRow = memoized(
            m_matrix.rowCount(), [](CellAddress at) { return at.row; },
            [=, this, &values](CellAddress at) {
                const TestId test = m_matrix.rows()[at.row].test;
                return wholeId ? containsAny(m_matrix.catalog().label(test), values)
                               : containsAny(m_matrix.catalog().name(test), values);
            });
        // Building reported names is slow, so first see whether the device could be in a match.
        const auto mayDiffer = bySpelling([wholeId, &values](const Spelling& spelling) {
            return wholeId || std::ranges::any_of(values, [&](std::string_view value) {
                       return mayOverlap(value, spelling.token);
                   });
        });
        return [=, this, &values](CellAddress at) {
            if (inRow(at))
                return true;
            if (!mayDiffer(at))
                return false;
            const auto reported = m_matrix.reported(at);
            return containsAny(wholeId ? reported.nodeId() : reported.name, values);
        };
    }

    /// Whether a match of `value` could take in a part of a device token such as "_cuda".
    static bool mayOverlap(std::string_view value, std::string_view token)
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

    const Matrix& m_matrix;
};

} // namespace

std::vector<bool> columnsNamed(const Matrix& matrix, const std::vector<std::string>& devices)
{
    std::vector<std::string> names;
    for (const auto& column : matrix.columns())
        names.push_back(lowered(column.name));
    std::vector<bool> named(names.size(), devices.empty());
    for (const std::string& given : devices) {
        const auto device = lowered(given);
        // A backend stands for its variants only if it is no column itself.
        const bool exact = std::ranges::count(names, device) > 0;
        bool found = false;
        for (std::size_t column = 0; column < names.size(); ++column) {
            if ((exact ? names[column] : backendOf(names[column])) == device)
                named[column] = found = true;
        }
        if (!found)
            throw Error("no column \"" + given + "\"; there are: " + joined(names, ", "));
    }
    return named;
}

Selection::Selection(const Matrix& matrix, const Filter& filter, const std::stop_token& stop)
    : m_kept(matrix.rows().size() * matrix.columns().size()), m_columns(matrix.columns().size())
{
    const auto wanted = columnsNamed(matrix, filter.devices);
    const Compiler compiler(matrix);
    const auto matches = compiler.compile(filter.query);
    for (std::uint32_t row = 0; row < matrix.rowCount(); ++row) {
        if (row % testsPerChunk == 0)
            throwIfStopped(stop);
        bool any = false;
        for (std::uint32_t column = 0; column < m_columns; ++column) {
            const CellAddress at{row, column};
            if (!wanted[column] || !matches(at))
                continue;
            m_kept[row * m_columns + column] = 1;
            m_resultCount += matrix.after(at) || matrix.before(at) ? 1 : 0;
            any = true;
        }
        if (any)
            m_rows.push_back(row);
    }
}

} // namespace crosshatch
