#pragma once

#include "importers/python/syntax_faults.h"

#include <map>
#include <vector>

namespace crosshatch::python {

/// The ends of the strings of a text, by their starts.
using StringRanges = std::map<std::uint32_t, std::uint32_t>;

/// Cuts a text into logical lines, and checks their indents, as Python's tokenizer does. `starts`
/// gets the offset of the first token of each line.
std::optional<SyntaxFault> findLogicalLines(std::string_view text, const StringRanges& strings,
                                            std::vector<std::uint32_t>& starts);

SyntaxFault faultAt(std::string_view text, std::size_t offset, std::string what);

} // namespace crosshatch::python
