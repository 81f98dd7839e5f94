#include "importers/python/line_scan.h"

#include "models/domain/byte_order_mark.h"

#include <array>

namespace crosshatch::python {
namespace {

/// It cannot start a string, a comment, a line or a bracket, nor end one.
bool isPlain(char c)
{
    static constexpr auto table = [] {
        std::array<bool, 256> plain{};
        plain.fill(true);
        for (const char special : std::string_view(" \t\r\n\f#\\\"'()[]{}"))
            plain[static_cast<unsigned char>(special)] = false;
        return plain;
    }();
    return table[static_cast<unsigned char>(c)];
}

/// Just past the string that opens at `at`, or npos.
std::size_t endOfQuoted(std::string_view source, std::size_t at)
{
    const char quote = source[at];
    const auto isTriple = [&](std::size_t from) {
        return from + 2 < source.size() && source[from + 1] == quote && source[from + 2] == quote;
    };
    const bool triple = isTriple(at);
    for (at += triple ? 3 : 1; at < source.size(); ++at) {
        const char c = source[at];
        if (c == '\\')
            at += source.substr(at + 1).starts_with("\r\n") ? 2 : 1;
        else if (c == quote && (!triple || isTriple(at)))
            return at + (triple ? 3 : 1);
        else if (c == '\n' && !triple)
            break;
    }
    return std::string_view::npos;
}

} // namespace

std::vector<LogicalLine> logicalLines(std::string_view source,
                                      std::vector<std::uint32_t>* itemStarts)
{
    std::vector<LogicalLine> lines;
    std::size_t lineStart = byteOrderMarkSize(source);
    bool open = false;
    int depth = 0;
    for (std::size_t at = lineStart; at < source.size();) {
        const char c = source[at];
        std::size_t next = at + 1;
        if (c == '\n') {
            open = open && depth > 0;
            lineStart = next;
            if (itemStarts && depth == 1 && source[lines.back().end - 1] == ','
                && (itemStarts->empty() || itemStarts->back() < lines.back().end))
                itemStarts->push_back(static_cast<std::uint32_t>(next));
        } else if (c == '#') {
            next = source.find('\n', at);
        } else if (c == '\\') {
            next += source.substr(next).starts_with("\r\n") ? 2 : 1;
        } else if (c == ' ') {
            while (next < source.size() && source[next] == ' ')
                ++next;
        } else if (c != '\t' && c != '\r' && c != '\f') {
            if (c == '"' || c == '\'')
                next = endOfQuoted(source, at);
            while (next < source.size() && isPlain(c) && isPlain(source[next]))
                ++next;
            depth += int{c == '(' || c == '[' || c == '{'} - int{c == ')' || c == ']' || c == '}'};
            if (next == std::string_view::npos || depth < 0)
                return {};
            if (!open)
                lines.push_back({static_cast<std::uint32_t>(at), 0,
                                 static_cast<std::uint32_t>(at - lineStart)});
            open = true;
            lines.back().end = static_cast<std::uint32_t>(next);
        }
        at = next;
    }
    return depth == 0 ? lines : std::vector<LogicalLine>();
}

} // namespace crosshatch::python
