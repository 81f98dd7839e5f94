#include "importers/history/introducing_diff.h"

#include "importers/history/git_handles.h"
#include "models/domain/text.h"

#include <algorithm>

namespace crosshatch {
namespace {

constexpr std::size_t linesAroundSite = 150;

struct ShownLine {
    std::string text;
    /// In the new file; not positive for a line that it lacks.
    int number = 0;
};

std::vector<ShownLine> linesOfPatch(git_patch* patch)
{
    std::vector<ShownLine> lines;
    for (std::size_t at = 0; at < git_patch_num_hunks(patch); ++at) {
        const git_diff_hunk* hunk = nullptr;
        std::size_t count = 0;
        git_patch_get_hunk(&hunk, &count, patch, at);
        lines.push_back({{hunk->header, hunk->header_len}});
        for (std::size_t index = 0; index < count; ++index) {
            const git_diff_line* line = nullptr;
            git_patch_get_line_in_hunk(&line, patch, at, index);
            if (line->origin == ' ' || line->origin == '+' || line->origin == '-')
                lines.push_back({line->origin + std::string(line->content, line->content_len),
                                 line->new_lineno});
        }
    }
    return lines;
}

} // namespace

std::string introducingDiff(FileHistory& history, const Origin& origin)
{
    if (origin.certainty == Origin::Certainty::NoHistory)
        throw Error("this place has no history in the repository");
    if (origin.certainty == Origin::Certainty::AtOrBefore)
        throw Error(origin.path, "what came before " + origin.commit.id.substr(0, 10)
                                     + " cannot be read; a full clone may have it");
    const auto parents = history.parentsOf(origin.commit.id);
    const auto after = history.version({origin.commit.id, origin.path});
    const auto before = parents.empty() ? nullptr : history.version({parents[0], origin.path});
    const bool isNew = !before || before->text().empty();
    const auto lines = linesOfPatch(
        git::patchBetween(isNew ? std::string_view("") : before->text(), after->text(), 3).get());

    const auto site = std::ranges::find_if(
        lines, [&](const ShownLine& line) { return line.number >= static_cast<int>(origin.line); });
    const auto at = static_cast<std::size_t>(site - lines.begin());
    const auto first = at - std::min(at, linesAroundSite);
    const auto last = std::min(at + linesAroundSite, lines.size());
    std::string diff =
        "--- " + (isNew ? "/dev/null" : "a/" + origin.path) + "\n+++ b/" + origin.path + "\n";
    if (first > 0)
        diff += "@@ " + counted(first, "line") + " left out @@\n";
    for (std::size_t index = first; index < last; ++index) {
        const auto& text = lines[index].text;
        diff.append(text, 0, text.find_last_not_of("\r\n") + 1).append("\n");
    }
    if (last < lines.size())
        diff += "@@ " + counted(lines.size() - last, "line") + " left out @@\n";
    return diff;
}

} // namespace crosshatch
