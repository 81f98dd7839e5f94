#pragma once

#include "models/domain/error.h"

#include <cstdint>
#include <vector>

namespace crosshatch {

/// A condition on cells. The default one holds for all.
struct Query {
    enum class Kind : std::uint8_t {
        All,
        Any,
        Not,
        Word,
        Name,
        File,
        Class,
        Message,
        Device,
        Outcome,
        Change
    };

    Kind kind = Kind::All;
    /// In lower case. A term holds if any of its values does.
    std::vector<std::string> values;
    std::vector<Query> operands;

    bool operator==(const Query&) const = default;
};

class QueryError : public Error {
public:
    QueryError(std::size_t position, const std::string& what)
        : Error("filter, at character " + std::to_string(position + 1), what)
    {
    }
};

/// Reads words and `field:value,value` terms, joined by `and`, `or`, `not` and parentheses.
Query parseQuery(std::string_view text);

/// What a change broke: regressions and new failures.
Query newlyBroken();
Query redCells();
Query operator&&(Query left, Query right);

} // namespace crosshatch
