#include "importers/python/syntax_faults.h"
#include "models/domain/byte_order_mark.h"
#include "models/domain/text.h"

#include <algorithm>
#include <utility>

namespace crosshatch::python {
namespace {

/// Python measures an indent twice, with tabs of 8 and of 1, and both measures must agree.
using IndentWidth = std::pair<std::size_t, std::size_t>;

IndentWidth widthOfIndent(std::string_view indent)
{
    indent.remove_prefix(indent.rfind('\f') + 1);
    std::size_t columns = 0;
    for (const char c : indent)
        columns = c == '\t' ? (columns / 8 + 1) * 8 : columns + 1;
    return {columns, indent.size()};
}

class IndentStack {
public:
    /// What is wrong with the next line's indent, or null.
    const char* take(IndentWidth width, bool followsColon)
    {
        if (width.first > m_levels.back().first) {
            if (width.second <= m_levels.back().second)
                return "tabs and spaces that disagree";
            m_levels.push_back(width);
            return followsColon ? nullptr : "an unexpected indent";
        }
        if (followsColon)
            return "an empty block";
        while (width.first < m_levels.back().first)
            m_levels.pop_back();
        return width == m_levels.back() ? nullptr : "an indent that matches no outer one";
    }

private:
    std::vector<IndentWidth> m_levels{{0, 0}};
};

} // namespace

SyntaxFault faultAt(std::string_view text, std::size_t offset, std::string what)
{
    return {static_cast<std::uint32_t>(std::ranges::count(text.substr(0, offset), '\n') + 1),
            std::move(what)};
}

std::optional<SyntaxFault> findLogicalLines(std::string_view text, const StringRanges& strings,
                                            std::vector<std::uint32_t>& starts)
{
    IndentStack indents;
    std::size_t lineBegin = byteOrderMarkSize(text);
    std::size_t depth = 0;
    bool awaitsToken = true;
    char last = '\0';
    auto nextString = strings.begin();
    for (std::size_t at = lineBegin; at < text.size(); ++at) {
        const char c = text[at];
        if (c == '\n' || c == '\r') {
            awaitsToken = depth == 0;
            lineBegin = at + 1;
        } else if (c == '#') {
            at = std::min(text.find_first_of("\r\n", at), text.size()) - 1;
        } else if (c == '\\') {
            at += text.substr(at + 1).starts_with("\r\n") ? 2 : 1;
            if (at + 1 >= text.size() || !contains("\r\n", text.substr(at, 1)))
                return faultAt(text, at - 1, "a backslash that continues no line");
        } else if (!isSpace(c) && c != '\f') {
            if (std::exchange(awaitsToken, false)) {
                const auto indent = text.substr(lineBegin, at - lineBegin);
                if (const char* what = indents.take(
                        widthOfIndent(indent.substr(0, indent.find('\\'))), last == ':'))
                    return faultAt(text, at, what);
                starts.push_back(static_cast<std::uint32_t>(at));
            }
            while (nextString != strings.end() && nextString->first < at)
                ++nextString;
            if (nextString != strings.end() && nextString->first == at)
                at = nextString->second - 1;
            else if (c == '(' || c == '[' || c == '{')
                ++depth;
            else if ((c == ')' || c == ']' || c == '}') && depth > 0)
                --depth;
            else if (c == ',' && contains("([{,", {&last, 1}))
                return faultAt(text, at, "a comma that follows no item");
            last = text[at];
        }
    }
    if (last == ':')
        return faultAt(text, text.size() - 1, "an empty block");
    return std::nullopt;
}

} // namespace crosshatch::python
