#include "importers/python/spliced_text.h"

#include <algorithm>
#include <cstdlib>

namespace crosshatch {
namespace {

using TextLines = std::vector<std::string_view>;

TextLines linesWithoutEndings(std::string_view text)
{
    TextLines lines;
    while (!text.empty()) {
        const auto end = std::min(text.find('\n'), text.size());
        lines.push_back(text.substr(0, end > 0 && text[end - 1] == '\r' ? end - 1 : end));
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    return lines;
}

Location wholeLine(const std::shared_ptr<const SourceFile>& file, std::string_view text,
                   std::size_t line)
{
    const auto begin = static_cast<std::uint32_t>(text.data() - file->text.data());
    const auto number = static_cast<std::uint32_t>(line);
    return {file, begin, begin + static_cast<std::uint32_t>(text.size()), number, number};
}

/// The place from `first` on, nearest to the one that the hunk names, where one side of it stands.
std::optional<std::size_t> placeOfHunk(const PatchHunk& hunk, char absentSign,
                                       const TextLines& lines, std::size_t first)
{
    TextLines side;
    for (const PatchLine& line : hunk.lines) {
        if (line.sign != absentSign)
            side.push_back(line.text);
    }
    const auto distance = [&](std::size_t at) {
        return std::abs(static_cast<std::int64_t>(at) + 1 - hunk.oldStart);
    };
    std::optional<std::size_t> best;
    for (std::size_t at = first; at + side.size() <= lines.size(); ++at) {
        if ((!best || distance(at) < distance(*best))
            && std::equal(side.begin(), side.end(),
                          lines.begin() + static_cast<std::ptrdiff_t>(at)))
            best = at;
    }
    return best;
}

} // namespace

void SplicedText::addLine(const std::shared_ptr<const SourceFile>& file, std::string_view text,
                          std::uint32_t line)
{
    m_lines.push_back({static_cast<std::uint32_t>(m_text.size()), wholeLine(file, text, line)});
    m_text.append(text).push_back('\n');
}

Location SplicedText::original(const Location& here) const
{
    if (m_lines.empty())
        return here;
    const auto lineAt = [&](std::uint32_t offset) {
        return std::prev(std::ranges::upper_bound(m_lines, offset, {}, &Line::begin));
    };
    const auto first = lineAt(here.begin);
    auto last = lineAt(here.end);
    Location place = first->origin;
    place.begin = std::min(place.begin + (here.begin - first->begin), place.end);
    while (last->origin.file != place.file)
        --last;
    place.end = std::min(last->origin.begin + (here.end - last->begin), last->origin.end);
    place.lastLine = last->origin.line;
    return place;
}

std::optional<LaidPatch> layPatch(const std::shared_ptr<const SourceFile>& patch,
                                  const PatchedPath& changes,
                                  const std::shared_ptr<const SourceFile>& upstream)
{
    const TextLines lines = linesWithoutEndings(upstream->text);
    LaidPatch laid;
    std::size_t next = 0;
    const auto copyUpTo = [&](std::size_t end) {
        for (; next < end; ++next)
            laid.result.addLine(upstream, lines[next], static_cast<std::uint32_t>(next + 1));
    };
    for (const PatchHunk& hunk : changes.hunks) {
        auto place = placeOfHunk(hunk, '+', lines, next);
        const char consumed = place ? '-' : '+';
        place = place ? place : placeOfHunk(hunk, '-', lines, next);
        if (!place)
            return std::nullopt;
        copyUpTo(*place);
        for (const PatchLine& line : hunk.lines) {
            if (line.sign == ' ') {
                copyUpTo(next + 1);
                continue;
            }
            if (next < lines.size())
                laid.upstreamLines.emplace_back(line.line,
                                                wholeLine(upstream, lines[next], next + 1));
            if (line.sign == '+')
                laid.result.addLine(patch, line.text, line.line);
            next += line.sign == consumed ? 1 : 0;
        }
    }
    copyUpTo(lines.size());
    return laid;
}

} // namespace crosshatch
