#include "importers/history/unchanged_lines.h"

#include "importers/history/git_handles.h"

#include <algorithm>

namespace crosshatch {
namespace {

/// A line diff may match a decorator with its twin above the next test, so stay this far from it.
constexpr std::uint32_t marginLines = 12;

/// With the end of the text as the start of one more line.
std::vector<std::uint32_t> lineStarts(std::string_view text)
{
    std::vector<std::uint32_t> starts{0};
    for (auto at = text.find('\n'); at != std::string_view::npos; at = text.find('\n', at + 1))
        starts.push_back(static_cast<std::uint32_t>(at + 1));
    starts.push_back(static_cast<std::uint32_t>(text.size()));
    return starts;
}

} // namespace

UnchangedLines::UnchangedLines(std::string_view before, std::string_view after)
{
    git::initialize();
    git_diff_options options;
    git_diff_options_init(&options, GIT_DIFF_OPTIONS_VERSION);
    options.flags = GIT_DIFF_FORCE_TEXT;
    options.context_lines = marginLines;
    const auto patch =
        git::make<git::Patch>(git_patch_from_buffers, before.data(), before.size(), nullptr,
                              after.data(), after.size(), nullptr, &options);
    if (!patch || before.empty() || after.empty())
        return;

    const auto oldStarts = lineStarts(before);
    const auto newStarts = lineStarts(after);
    Stretch stretch;
    for (std::size_t at = 0; at < git_patch_num_hunks(patch.get()); ++at) {
        const git_diff_hunk* hunk = nullptr;
        git_patch_get_hunk(&hunk, nullptr, patch.get(), at);
        stretch.end = newStarts.at(hunk->new_start - 1);
        m_stretches.push_back(stretch);
        stretch.begin = newStarts.at(hunk->new_start - 1 + hunk->new_lines);
        stretch.earlierBegin = oldStarts.at(hunk->old_start - 1 + hunk->old_lines);
    }
    stretch.end = newStarts.back();
    m_stretches.push_back(stretch);
}

std::optional<std::uint32_t> UnchangedLines::earlierOffset(std::uint32_t begin,
                                                           std::uint32_t end) const
{
    const auto found = std::ranges::lower_bound(m_stretches, end, {}, &Stretch::end);
    if (found == m_stretches.end() || found->begin > begin)
        return std::nullopt;
    return found->earlierBegin + (begin - found->begin);
}

} // namespace crosshatch
