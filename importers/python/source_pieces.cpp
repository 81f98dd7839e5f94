#include "importers/python/source_pieces.h"

#include "importers/python/idle_bodies.h"
#include "importers/python/line_scan.h"
#include "models/domain/text.h"

#include <algorithm>
#include <span>

namespace crosshatch::python {
namespace {

constexpr std::size_t shortestSplitList = 16'000;

class PieceCutter {
public:
    using Lines = std::span<const LogicalLine>;

    explicit PieceCutter(std::string_view source) : m_source(source) {}

    std::vector<SourcePiece> cut()
    {
        const auto lines = logicalLines(m_source, &m_itemStarts);
        if (lines.empty() || lines.front().indent > 0)
            return {{.text = m_source}};
        for (const Lines statement : statementsIn(lines)) {
            if (!cutClass(statement) && !cutList(statement))
                m_pieces.push_back({.text = textOf(statement)});
        }
        return std::move(m_pieces);
    }

private:
    std::string_view between(std::size_t begin, std::size_t end) const
    {
        return m_source.substr(begin, end - begin);
    }

    std::string_view codeOf(const LogicalLine& line) const { return between(line.begin, line.end); }

    /// With its indentation, and the comment and the break at the end of its last line.
    std::string_view textOf(Lines lines) const
    {
        const auto end = std::min(m_source.find('\n', lines.back().end), m_source.size() - 1);
        return between(lines.front().begin - lines.front().indent, end + 1);
    }

    bool continuesStatement(const LogicalLine& line) const
    {
        const auto word = codeOf(line).substr(0, codeOf(line).find_first_of(" \t:(*"));
        return word == "else" || word == "elif" || word == "except" || word == "finally";
    }

    std::vector<Lines> statementsIn(Lines lines) const
    {
        std::vector<Lines> statements;
        std::size_t first = 0;
        for (std::size_t at = 1; at <= lines.size(); ++at) {
            if (at < lines.size()
                && (lines[at].indent > lines[0].indent || continuesStatement(lines[at])
                    || codeOf(lines[at - 1]).starts_with('@')))
                continue;
            statements.push_back(lines.subspan(first, at - first));
            first = at;
        }
        return statements;
    }

    bool cutClass(Lines statement)
    {
        const auto header = std::ranges::find_if(
            statement, [&](const LogicalLine& line) { return !codeOf(line).starts_with('@'); });
        if (header == statement.end() || !codeOf(*header).starts_with("class ")
            || header + 1 == statement.end())
            return false;
        const Lines body(header + 1, statement.end());
        if (std::ranges::min(body, {}, &LogicalLine::indent).indent < body.front().indent)
            return false;
        const auto outer = between(header->begin, statement.back().end);
        m_pieces.push_back({outer, "", textOf({statement.begin(), header + 1}), " pass"});
        for (const Lines member : statementsIn(body))
            m_pieces.push_back({outer, textOf({header, 1}), textOf(member)});
        return true;
    }

    bool cutList(Lines statement)
    {
        const LogicalLine& line = statement.front();
        const auto outer = codeOf(line);
        const auto opening = outer.substr(0, outer.find('\n') + 1);
        if (statement.size() > 1 || outer.size() < shortestSplitList || !outer.ends_with(']')
            || !trimmed(opening).ends_with("= ["))
            return false;
        std::vector<SourcePiece> items;
        std::size_t begin = line.begin + opening.size();
        for (auto end = std::ranges::upper_bound(m_itemStarts, begin); begin < line.end - 1;
             ++end) {
            const bool isLast = end == m_itemStarts.end() || *end >= line.end;
            const auto text = between(begin, isLast ? line.end - 1 : *end);
            // The list may close and another open, as in `[...] + [...]`.
            if (!trimmed(text).empty() && logicalLines(text).empty() && trimmed(text)[0] != '#')
                return false;
            items.push_back({outer, opening, text, "]"});
            if (isLast)
                break;
            begin = *end;
        }
        m_pieces.insert(m_pieces.end(), items.begin(), items.end());
        return true;
    }

    std::string_view m_source;
    std::vector<std::uint32_t> m_itemStarts;
    std::vector<SourcePiece> m_pieces;
};

} // namespace

std::vector<SourcePiece> piecesOf(std::string_view source)
{
    // The scan does not take a lone CR for the end of a line.
    const bool hasLoneReturn = contains(source, "\r") && !contains(source, "\n");
    if (hasLoneReturn || renamesSkipException(source))
        return {{.text = source}};
    return PieceCutter(source).cut();
}

} // namespace crosshatch::python
