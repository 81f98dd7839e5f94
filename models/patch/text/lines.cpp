#include "models/patch/text/lines.h"

#include "models/domain/byte_order_mark.h"
#include "models/domain/text.h"

#include <algorithm>

namespace crosshatch {
namespace {

bool isCommentedOutEntry(std::string_view comment)
{
    auto code = trimmed(comment.substr(1));
    code = trimmed(code.substr(0, code.find(" #")));
    return code.ends_with("),") || code.ends_with("\",") || code.ends_with("',")
           || code.ends_with("],") || code.ends_with("},") || code.ends_with("None,")
           || code.starts_with('@');
}

} // namespace

std::uint32_t lineStart(std::string_view text, std::uint32_t at)
{
    const auto previous = text.substr(0, at).rfind('\n');
    if (previous != std::string_view::npos)
        return static_cast<std::uint32_t>(previous + 1);
    return byteOrderMarkSize(text);
}

std::uint32_t lineEnd(std::string_view text, std::uint32_t at)
{
    const auto next = text.find('\n', at);
    return static_cast<std::uint32_t>(next == std::string_view::npos ? text.size() : next + 1);
}

std::uint32_t lineBreakAt(std::string_view text, std::uint32_t at)
{
    return static_cast<std::uint32_t>(std::min(text.find_first_of("\r\n", at), text.size()));
}

std::string_view lineAround(std::string_view text, std::uint32_t at)
{
    const auto start = lineStart(text, at);
    return text.substr(start, lineBreakAt(text, start) - start);
}

std::uint32_t lineNumberAt(std::string_view text, std::uint32_t at)
{
    return static_cast<std::uint32_t>(std::ranges::count(text.substr(0, at), '\n')) + 1;
}

std::string indentAt(std::string_view text, std::uint32_t at)
{
    const auto line = text.substr(lineStart(text, at));
    return std::string(line.substr(0, line.find_first_not_of(" \t")));
}

std::string indentStep(std::string_view text)
{
    for (std::uint32_t at = 0; at < text.size(); at = lineEnd(text, at)) {
        const auto line = lineAround(text, at);
        const bool opensBlock =
            ((line.starts_with("class ") || line.starts_with("def ")) && line.ends_with(':'))
            || (line.ends_with('{') && !isSpace(line.front()));
        if (auto step = opensBlock ? indentAt(text, lineEnd(text, at)) : ""; !step.empty())
            return step;
    }
    return "    ";
}

bool startsLine(std::string_view text, std::uint32_t at)
{
    return lineStart(text, at) + indentAt(text, at).size() == at;
}

bool endsLine(std::string_view text, std::uint32_t at)
{
    const auto rest = trimmed(text.substr(at, lineBreakAt(text, at) - at));
    return rest.empty() || rest.starts_with('#');
}

std::string indented(std::string_view lines, std::string_view indent)
{
    std::string result;
    for (std::size_t at = 0; at < lines.size(); ++at) {
        result += lines[at];
        if (lines[at] == '\n' && at + 1 < lines.size() && lines[at + 1] != '\n')
            result += indent;
    }
    return result;
}

std::string dedented(std::string_view code, std::string_view indent)
{
    std::string result;
    for (std::size_t at = 0; at < code.size(); ++at) {
        if (code[at] != '\r')
            result += code[at];
        if (code[at] == '\n' && code.substr(at + 1).starts_with(indent))
            at += indent.size();
    }
    return result;
}

std::uint32_t headingStart(std::string_view text, std::uint32_t at)
{
    const auto commentStart = indentAt(text, at) + "#";
    auto start = lineStart(text, at);
    while (start > lineStart(text, 0)) {
        const auto above = lineAround(text, start - 1);
        if (!above.starts_with(commentStart) || isCommentedOutEntry(trimmed(above)))
            break;
        start = lineStart(text, start - 1);
    }
    return start;
}

std::uint32_t annotatedLineEnd(std::string_view text, std::uint32_t at, std::size_t indent)
{
    auto end = lineEnd(text, at);
    while (end < text.size() && indentAt(text, end).size() > indent
           && trimmed(lineAround(text, end)).starts_with('#'))
        end = lineEnd(text, end);
    return end;
}

} // namespace crosshatch
