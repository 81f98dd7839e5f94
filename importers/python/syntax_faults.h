#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace crosshatch::python {

struct SyntaxFault {
    std::uint32_t line = 0;
    std::string what;
};

/// Why Python would refuse to compile the text. The grammar alone forgives much that an edit can
/// break, such as an empty block, a wrong indent, or arguments in the wrong order.
std::optional<SyntaxFault> syntaxFaultIn(std::string_view text);

} // namespace crosshatch::python
