#include "importers/history/unchanged_lines.h"

#include "importers/history/git_handles.h"

#include <algorithm>

namespace crosshatch {
namespace {

/// How many lines at the start and at the end are the same in both, and far from any change.
std::pair<std::uint32_t, std::uint32_t>
linesToPassOver(std::string_view before, std::string_view after, std::uint32_t margin)
{
    // A diff may slide a hunk among lines that look alike.
    const std::ptrdiff_t kept = margin + 100;
    const auto start = std::ranges::mismatch(before, after).in1;
    const auto shared = start - before.begin();
    const auto end = std::mismatch(before.rbegin(), before.rend() - shared, after.rbegin(),
                                   after.rend() - shared)
                         .first.base();
    const auto spared = [&](auto from, auto to) {
        return static_cast<std::uint32_t>(std::max(std::count(from, to, '\n'), kept) - kept);
    };
    return {spared(before.begin(), start), spared(end, before.end())};
}

} // namespace

std::vector<std::uint32_t> lineStarts(std::string_view text)
{
    std::vector<std::uint32_t> starts{0};
    for (auto at = text.find('\n'); at != std::string_view::npos; at = text.find('\n', at + 1))
        starts.push_back(static_cast<std::uint32_t>(at + 1));
    starts.push_back(static_cast<std::uint32_t>(text.size()));
    return starts;
}

UnchangedLines::UnchangedLines(std::string_view before, std::string_view after,
                               std::uint32_t margin, Endings endings)
{
    if (before.empty() || after.empty())
        return;
    const auto oldStarts = lineStarts(before);
    const auto newStarts = lineStarts(after);
    // libgit2 hashes all that it is given, which takes longer than the comparison.
    const auto [above, below] = linesToPassOver(before, after, margin);
    const auto middleOf = [&, first = above, rest = below](std::string_view text,
                                                           const auto& starts) {
        const auto end = rest == 0 ? text.size() : starts[starts.size() - 2 - rest];
        return text.substr(starts[first], end - starts[first]);
    };
    const auto patch = git::patchBetween(middleOf(before, oldStarts), middleOf(after, newStarts),
                                         margin, endings == Endings::Ignored);
    // A side of a hunk that has no lines is numbered by the line above it.
    const auto firstOf = [first = above](int start, int lines) {
        return first + static_cast<std::uint32_t>(lines == 0 ? start : start - 1);
    };
    Stretch stretch;
    for (std::size_t at = 0; at < git_patch_num_hunks(patch.get()); ++at) {
        const git_diff_hunk* hunk = nullptr;
        git_patch_get_hunk(&hunk, nullptr, patch.get(), at);
        stretch.end = firstOf(hunk->new_start, hunk->new_lines);
        m_lines.push_back(stretch);
        stretch.begin = stretch.end + hunk->new_lines;
        stretch.earlierBegin = firstOf(hunk->old_start, hunk->old_lines) + hunk->old_lines;
    }
    stretch.end = static_cast<std::uint32_t>(newStarts.size() - 1);
    m_lines.push_back(stretch);
    for (const auto& [begin, end, earlierBegin] : m_lines)
        m_bytes.push_back({newStarts.at(begin), newStarts.at(end), oldStarts.at(earlierBegin)});
}

std::optional<std::uint32_t> UnchangedLines::earlierOffset(std::uint32_t begin,
                                                           std::uint32_t end) const
{
    return earlier(m_bytes, begin, end);
}

std::optional<std::uint32_t> UnchangedLines::earlierLine(std::uint32_t line) const
{
    const auto index = earlier(m_lines, line - 1, line);
    return index ? std::optional(*index + 1) : std::nullopt;
}

std::optional<std::uint32_t> UnchangedLines::earlier(const std::vector<Stretch>& stretches,
                                                     std::uint32_t begin, std::uint32_t end)
{
    const auto found = std::ranges::lower_bound(stretches, end, {}, &Stretch::end);
    if (found == stretches.end() || found->begin > begin)
        return std::nullopt;
    return found->earlierBegin + (begin - found->begin);
}

} // namespace crosshatch
