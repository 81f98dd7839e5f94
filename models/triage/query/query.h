#pragma once

#include "models/domain/error.h"

#include <vector>

namespace crosshatch {

/// A condition on cells. The default one holds for all.
struct Query {
    enum class Kind : std::uint8_t {
        All,
        Any,
        Not,
        /// The number of the row's cells for which the operand holds, compared with `number`.
        Count,
        /// The operand holds for each cell of the row.
        Every,
        /// The row's cell in `column` has one of the outcomes or changes.
        OnColumn,
        Word,
        Name,
        File,
        Class,
        Op,
        Dtype,
        Message,
        Device,
        Outcome,
        Before,
        Change,
        Cause,
        Site,
        Author,
        Age,
        Status,
        Owner,
        Note,
        Is,
        Saved,
    };

    enum class Test : std::uint8_t { Holds, Equals, Matches, Less, AtMost, AtLeast, More };

    Kind kind = Kind::All;
    /// A term holds if any of its values does. They are in lower case after `:`.
    std::vector<std::string> values;
    std::vector<Query> operands;
    Test test = Test::Holds;
    std::string column;
    /// A count, or an age in days.
    std::int64_t number = 0;
    /// The bytes of the text that it was read from.
    std::size_t begin = 0;
    std::size_t end = 0;
};

class QueryError : public Error {
public:
    /// `position` counts bytes of the query, from zero.
    QueryError(std::size_t position, const std::string& what)
        : Error("filter, at character " + std::to_string(position + 1), what), m_position(position)
    {
    }

    std::size_t position() const { return m_position; }
    /// Without the position.
    std::string_view cause() const
    {
        const std::string_view text = what();
        return text.substr(text.find(':') + 2);
    }

private:
    std::size_t m_position;
};

/// docs/queries.md defines the language. Throws QueryError.
Query parseQuery(std::string_view text);

} // namespace crosshatch
