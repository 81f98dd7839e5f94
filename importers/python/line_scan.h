#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace crosshatch::python {

/// From its first token to the end of its last.
struct LogicalLine {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
    std::uint32_t indent = 0;
};

/// Takes far less than parsing. None if brackets or quotes do not close. `itemStarts` gets the
/// start of each line that follows a comma inside one pair of brackets.
std::vector<LogicalLine> logicalLines(std::string_view source,
                                      std::vector<std::uint32_t>* itemStarts = nullptr);

} // namespace crosshatch::python
