#include "models/domain/skip_site.h"

#include "models/domain/text.h"

#include <algorithm>
#include <array>

namespace crosshatch {
namespace {

/// The line that ends just before `lineStart`, which is moved to its start.
std::string_view takeLineAbove(std::string_view text, std::size_t& lineStart)
{
    auto above = text.substr(0, lineStart);
    above.remove_suffix(above.ends_with("\r\n") ? 2 : 1);
    lineStart = above.find_last_of("\r\n") + 1;
    return trimmed(above.substr(lineStart));
}

std::string_view withoutHashes(std::string_view comment)
{
    return trimmed(comment.substr(std::min(comment.find_first_not_of('#'), comment.size())));
}

bool isBareStringItem(std::string_view line)
{
    return (line.starts_with('"') && line.ends_with("\","))
           || (line.starts_with('\'') && line.ends_with("',"));
}

/// In C++ a site may be a word in the middle of its line.
std::string slashCommentOf(const Location& site)
{
    const std::string_view text = site.file->text;
    const auto rest = firstLine(text.substr(site.end));
    if (const auto at = rest.find(" // "); at != rest.npos && !contains(rest.substr(0, at), "\""))
        return std::string(trimmed(rest.substr(at + 3)));
    std::vector<std::string_view> lines;
    for (std::size_t start = text.substr(0, site.begin).find_last_of("\r\n") + 1; start > 0;) {
        const auto line = takeLineAbove(text, start);
        if (!line.starts_with("//"))
            break;
        lines.insert(lines.begin(), trimmed(line.substr(2)));
    }
    return joined(lines, " ");
}

} // namespace

std::string_view nameOf(Effect effect)
{
    constexpr std::array<std::string_view, 4> names{"skip", "xfail", "swallow", "omit"};
    return names[static_cast<std::size_t>(effect)];
}

bool isCoveredBy(const Gate& site, const Gate& cover)
{
    const bool beats = cover.effect == site.effect
                       || (cover.effect == Effect::Skip && site.effect == Effect::XFail);
    return beats && site.condition.implies(cover.condition);
}

std::string commentOf(const Location& site)
{
    const std::string_view text = site.file->text;
    if (!site.file->path.ends_with(".py"))
        return slashCommentOf(site);
    auto rest = text.substr(site.end);
    rest = rest.substr(0, rest.find_first_of("\r\n"));
    if (const auto at = rest.find_first_not_of(", \t"); at != rest.npos && rest[at] == '#')
        return std::string(withoutHashes(rest.substr(at)));

    std::size_t lineStart = text.substr(0, site.begin).find_last_of("\r\n") + 1;
    if (!trimmed(text.substr(lineStart, site.begin - lineStart)).empty())
        return "";
    // In a list of names, one comment heads a whole run of them.
    const bool sharesHeading = site.text().starts_with('"') || site.text().starts_with('\'');
    constexpr int farthestHeading = 200;
    std::vector<std::string_view> lines;
    for (int step = 0; lineStart > 0 && step < farthestHeading; ++step) {
        const auto line = takeLineAbove(text, lineStart);
        if (line.starts_with('#'))
            lines.insert(lines.begin(), withoutHashes(line));
        else if (!lines.empty() || !sharesHeading || !isBareStringItem(line))
            break;
    }
    return std::string(trimmed(joined(lines, " ")));
}

} // namespace crosshatch
