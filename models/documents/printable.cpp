#include "models/documents/printable.h"

#include "models/domain/text.h"
#include "models/domain/utf8.h"

#include <algorithm>

namespace crosshatch {

std::string printable(std::string_view text)
{
    std::string line;
    while (!text.empty()) {
        const auto [value, length] = firstCodePoint(text);
        const auto code = length == 0 ? static_cast<unsigned char>(text[0]) : value;
        if (code == '\n')
            line += "\\n";
        else if (length == 0 || code < ' ' || (code >= 0x7F && code < 0xA0))
            line += "\\x" + hexDigits(code, 2);
        // These turn the text after them around.
        else if ((code >= 0x202A && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069))
            line += "\\u" + hexDigits(code, 4);
        else
            line += text.substr(0, length);
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return line;
}

std::string printableLines(std::string_view text)
{
    std::vector<std::string> lines;
    for (const auto line : split(text, "\r\n"))
        lines.push_back(printable(replaced(line, '\t', ' ')));
    return joined(lines, "\n");
}

std::string shortened(std::string_view text, std::size_t mostBytes)
{
    if (text.size() <= mostBytes)
        return std::string(text);
    return std::string(text.substr(0, characterStart(text, mostBytes))) + "…";
}

} // namespace crosshatch
