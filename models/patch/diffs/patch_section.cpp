#include "models/patch/diffs/patch_section.h"

#include "models/patch/text/lines.h"

#include <algorithm>

namespace crosshatch {
namespace {

/// The start of a line at or after `from` where the lines stand, the nearest to `expected`.
std::optional<std::size_t> findLines(std::string_view text, std::string_view lines,
                                     std::size_t from, std::size_t expected)
{
    if (lines.empty())
        return std::max(from, expected);
    const auto distance = [&](std::size_t at) {
        return at > expected ? at - expected : expected - at;
    };
    std::optional<std::size_t> best;
    for (auto at = text.find(lines, from); at != std::string_view::npos;
         at = text.find(lines, at + 1)) {
        if ((at == 0 || text[at - 1] == '\n') && (!best || distance(at) < distance(*best)))
            best = at;
    }
    return best;
}

} // namespace

PatchSection::PatchSection(std::string_view diff, const std::string& path) : m_diff(diff)
{
    const auto files = readDiff(diff);
    const auto file = std::ranges::find_if(files, [&](const PatchedPath& one) {
        return one.path == path || one.path.ends_with("/" + path);
    });
    if (file == files.end())
        return;
    m_begin = file->begin;
    m_end = m_hunksBegin = path.empty() ? 0 : lineEnd(diff, file->pathLine);
    while (diff.substr(m_end).starts_with("@@ -") && m_hunks.size() < file->hunks.size())
        add(file->hunks[m_hunks.size()]);
}

void PatchSection::add(const PatchHunk& parsed)
{
    const auto header = m_end;
    Hunk& hunk = m_hunks.emplace_back(Hunk{std::max(parsed.oldStart, 1U) - 1});
    // A patch that was saved with CRLF throughout is for a file with LF.
    const bool dropsReturns = m_diff.substr(lineBreakAt(m_diff, header)).starts_with('\r');
    m_end = lineEnd(m_diff, header);
    for (const PatchLine& one : parsed.lines) {
        std::string line(one.text);
        if (!dropsReturns && m_diff.substr(one.begin + line.size()).starts_with('\r'))
            line += '\r';
        m_end = lineEnd(m_diff, one.begin);
        // "\ No newline at end of file"
        if (m_diff.substr(m_end).starts_with('\\'))
            m_end = lineEnd(m_diff, m_end);
        else
            line += '\n';
        hunk.before += one.sign == '+' ? "" : line;
        hunk.after += one.sign == '-' ? "" : line;
    }
    hunk.text = m_diff.substr(header, m_end - header);
    if (dropsReturns)
        hunk.text = dedented(hunk.text, "");
}

std::optional<std::vector<std::size_t>> PatchSection::placesIn(std::string_view original) const
{
    std::vector<std::size_t> places;
    std::size_t from = 0;
    for (const Hunk& hunk : m_hunks) {
        std::uint32_t expected = 0;
        for (std::size_t line = 0; line < hunk.firstLine && expected < original.size(); ++line)
            expected = lineEnd(original, expected);
        const auto at = findLines(original, hunk.before, from, expected);
        if (!at)
            return std::nullopt;
        places.push_back(*at);
        from = *at + hunk.before.size();
    }
    return places;
}

std::optional<std::string> PatchSection::applyTo(std::string_view original) const
{
    const auto places = placesIn(original);
    if (!places || places->empty())
        return std::nullopt;
    std::string result(original);
    for (auto at = m_hunks.size(); at-- > 0;)
        result.replace((*places)[at], m_hunks[at].before.size(), m_hunks[at].after);
    return result;
}

std::string PatchSection::withHunks(std::string_view hunks, std::string_view resultBlob) const
{
    std::string header(hunks.empty() ? "" : m_diff.substr(m_begin, m_hunksBegin - m_begin));
    if (const auto dots = header.find("..", header.find("\nindex ")); dots != std::string::npos) {
        const auto size = header.find_first_of(" \r\n", dots) - dots - 2;
        header.replace(dots + 2, size, resultBlob.substr(0, size));
    }
    std::string body;
    for (const char& c : hunks)
        body += c == '\n' && header.ends_with("\r\n") ? "\r\n" : std::string_view(&c, 1);
    return std::string(m_diff.substr(0, m_begin)) + header + body
           + std::string(m_diff.substr(m_end));
}

} // namespace crosshatch
