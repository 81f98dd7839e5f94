#pragma once

#include "models/patch/text/edit.h"

#include <set>

namespace crosshatch {

/// All that happens to one import statement.
struct ImportChange {
    Location statement;
    std::vector<Location> clauses;
    /// Sorted.
    std::vector<std::string> added;
    /// Where the clauses to remove begin.
    std::set<std::uint32_t> removed;
};

/// Adds each name before the first that sorts after it, and wraps or joins lines as a formatter
/// would.
std::vector<Edit> rewriteImport(const ImportChange& change);

/// On one line if it fits, else with a line for each clause. `head` ends in "import ".
std::string importLines(const std::string& head, const std::vector<std::string>& clauses,
                        const std::string& step);

} // namespace crosshatch
