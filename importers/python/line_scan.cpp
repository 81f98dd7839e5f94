#include "importers/python/line_scan.h"

#include "models/domain/byte_order_mark.h"

#include <array>

namespace crosshatch::python {
namespace {

/// It may start a string, a comment, a line or a bracket, or end one.
bool isSpecial(char c)
{
    static constexpr auto table = [] {
        std::array<bool, 256> special{};
        for (const char one : std::string_view("\n#\\\"'()[]{}"))
            special[static_cast<unsigned char>(one)] = true;
        return special;
    }();
    return table[static_cast<unsigned char>(c)];
}

bool isBlank(char c)
{
    return c == ' ' || c == '\t' || c == '\r' || c == '\f';
}

std::size_t endOfRun(std::string_view source, std::size_t at, auto belongs)
{
    while (at < source.size() && belongs(source[at]))
        ++at;
    return at;
}

bool isEscaped(std::string_view source, std::size_t at)
{
    const auto other = source.find_last_not_of('\\', at - 1);
    return (at - 1 - other) % 2 == 1;
}

/// Just past the string that opens at `at`, or npos.
std::size_t endOfQuoted(std::string_view source, std::size_t at)
{
    const char quote = source[at];
    const std::string_view triple = quote == '"' ? R"(""")" : "'''";
    if (source.substr(at).starts_with(triple)) {
        at = source.find(triple, at + 3);
        while (at != source.npos && isEscaped(source, at))
            at = source.find(triple, at + 1);
        return at == source.npos ? at : at + 3;
    }
    for (++at; at < source.size() && source[at] != '\n'; ++at) {
        if (source[at] == quote)
            return at + 1;
        if (source[at] == '\\')
            at += source.substr(at + 1).starts_with("\r\n") ? 2 : 1;
    }
    return source.npos;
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
        } else if (isBlank(c)) {
            next = endOfRun(source, at, [](char one) { return isBlank(one); });
        } else {
            if (c == '"' || c == '\'') {
                next = endOfQuoted(source, at);
            } else if (!isSpecial(c)) {
                next = endOfRun(source, at, [](char one) { return !isSpecial(one); });
                while (isBlank(source[next - 1]))
                    --next;
            }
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
