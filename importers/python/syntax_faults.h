#pragma once

#include "models/domain/python_node.h"

#include <map>
#include <optional>

namespace crosshatch::python {

struct SyntaxFault {
    std::uint32_t line = 0;
    std::string what;
};

/// Why Python would refuse to compile the text. The grammar alone forgives much that an edit can
/// break, such as an empty block, a wrong indent, or arguments in the wrong order.
std::optional<SyntaxFault> syntaxFaultIn(std::string_view text);

// Its steps.

/// The ends of the strings of a text, by their starts.
using StringRanges = std::map<std::uint32_t, std::uint32_t>;

/// Cuts a text into logical lines, and checks their indents, as Python's tokenizer does. `starts`
/// gets the offset of the first token of each line.
std::optional<SyntaxFault> findLogicalLines(std::string_view text, const StringRanges& strings,
                                            std::vector<std::uint32_t>& starts);

SyntaxFault faultAt(std::string_view text, std::size_t offset, std::string what);

/// What Python refuses in a node that the grammar accepts, or null. `path` leads from the module
/// down to the node, and `file` is the whole text.
const char* faultOfNode(const std::vector<const Node*>& path, std::string_view file);

} // namespace crosshatch::python
