#include "models/patch/diffs/patch_section.h"

#include "models/domain/text.h"
#include "models/patch/lines.h"

#include <charconv>

namespace crosshatch {
namespace {

/// Of "-12,3" or "+12".
std::pair<std::size_t, std::size_t> startAndCount(std::string_view range)
{
    std::pair<std::size_t, std::size_t> numbers{0, 1};
    const char* end = range.data() + range.size();
    const char* comma = std::from_chars(range.data() + 1, end, numbers.first).ptr;
    if (comma != end)
        std::from_chars(comma + 1, end, numbers.second);
    return numbers;
}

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
    std::optional<std::uint32_t> header;
    for (std::uint32_t at = 0; at < diff.size(); at = lineEnd(diff, at)) {
        const auto line = lineAround(diff, at);
        if (line.starts_with("diff ") || (line.starts_with("--- ") && !header))
            header = at;
        if (!line.starts_with("+++ "))
            continue;
        if (const auto name = line.substr(4, line.find('\t') - 4);
            name != path && !name.ends_with("/" + path)) {
            header.reset();
            continue;
        }
        m_begin = header.value_or(at);
        m_end = m_hunksBegin = lineEnd(diff, at);
        while (diff.substr(m_end).starts_with("@@ -"))
            m_end = readHunk(m_end);
        return;
    }
}

PatchSection::PatchSection(std::string_view hunks) : m_diff(hunks)
{
    while (hunks.substr(m_end).starts_with("@@ -"))
        m_end = readHunk(m_end);
}

std::uint32_t PatchSection::readHunk(std::uint32_t at)
{
    const auto header = at;
    const auto words = split(lineAround(m_diff, at), " ");
    auto [start, oldLeft] = startAndCount(words[1]);
    auto newLeft = words.size() > 2 ? startAndCount(words[2]).second : 0;
    Hunk& hunk = m_hunks.emplace_back(Hunk{oldLeft == 0 || start == 0 ? start : start - 1});
    // A patch that was saved with CRLF throughout is for a file with LF.
    const bool dropsReturns = m_diff.substr(lineBreakAt(m_diff, at)).starts_with('\r');
    for (at = lineEnd(m_diff, at); at < m_diff.size() && oldLeft + newLeft > 0;) {
        // Editors strip the space that marks an empty line of context.
        const char sign = lineAround(m_diff, at).empty() ? '\0' : m_diff[at];
        const auto begin = at + (sign == '\0' ? 0 : 1);
        at = lineEnd(m_diff, at);
        std::string line(m_diff.substr(begin, at - begin));
        if (!line.ends_with('\n'))
            line += '\n';
        if (dropsReturns && line.ends_with("\r\n"))
            line.erase(line.size() - 2, 1);
        if (m_diff.substr(at).starts_with('\\')) {
            line.pop_back();
            at = lineEnd(m_diff, at);
        }
        if (sign != '+' && oldLeft > 0) {
            hunk.before += line;
            --oldLeft;
        }
        if (sign != '-' && newLeft > 0) {
            hunk.after += line;
            --newLeft;
        }
    }
    hunk.text = m_diff.substr(header, at - header);
    if (dropsReturns)
        hunk.text = dedented(hunk.text, "");
    return at;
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
