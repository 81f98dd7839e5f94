#include "importers/python/idle_bodies.h"

#include "importers/python/site_names.h"
#include "models/domain/byte_order_mark.h"
#include "models/domain/text.h"
#include "models/suite/dialect.h"

#include <algorithm>

namespace crosshatch::python {
namespace {

struct LogicalLine {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
    std::uint32_t indent = 0;
};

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

std::vector<LogicalLine> logicalLines(std::string_view source)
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
        } else if (c == '#') {
            next = source.find('\n', at);
        } else if (c == '\\') {
            next += source.substr(next).starts_with("\r\n") ? 2 : 1;
        } else if (c != ' ' && c != '\t' && c != '\r' && c != '\f') {
            if (c == '"' || c == '\'')
                next = endOfQuoted(source, at);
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

/// Those of the dialects, and "raise X" for each other name that the file gives to SkipTest, by
/// import or by subclassing.
std::vector<std::string> signsOfSkipsIn(std::string_view source)
{
    constexpr std::string_view exception = "SkipTest";
    std::vector<std::string> signs;
    for (const SiteNames* names : partsOfDialects<&Dialect::siteNames>())
        signs.insert(signs.begin(), names->signs.begin(), names->signs.end());
    for (auto at = source.find(exception); at != source.npos; at = source.find(exception, at + 1)) {
        const auto before = trimmed(afterLast(source.substr(0, at), '\n'));
        const auto after = firstLine(source.substr(at + exception.size()));
        const auto words = split(before.starts_with("class ") ? before : after, " (),\r");
        if (words.size() > 1 && (words[0] == "class" || words[0] == "as"))
            signs.push_back("raise " + std::string(words[1]));
    }
    return signs;
}

} // namespace

std::vector<ByteRange> idleBodies(std::string_view source)
{
    const auto lines = logicalLines(source);
    const auto signs = signsOfSkipsIn(source);
    std::vector<ByteRange> bodies;
    for (std::size_t at = 0; at < lines.size(); ++at) {
        const auto header = source.substr(lines[at].begin, lines[at].end - lines[at].begin);
        if (!header.ends_with(':') || !header.starts_with("def "))
            continue;
        std::size_t last = at;
        while (last + 1 < lines.size() && lines[last + 1].indent > lines[at].indent)
            ++last;
        if (last == at)
            continue;
        const ByteRange body{lines[at + 1].begin, lines[last].end};
        const auto code = source.substr(body.begin, body.end - body.begin);
        if (std::ranges::none_of(signs, [&](const auto& sign) { return contains(code, sign); })) {
            bodies.push_back(body);
            at = last;
        }
    }
    return bodies;
}

} // namespace crosshatch::python
