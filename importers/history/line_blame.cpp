#include "importers/history/line_blame.h"

#include "importers/history/unchanged_lines.h"

namespace crosshatch {
namespace {

/// For each line that was asked for, by its index: its number in some version.
using BlamedLines = std::map<std::size_t, std::uint32_t>;

/// The file's path in the parent: its own, or that of a like one which the commit removed.
std::string pathBefore(FileHistory& history, const FileAt& file, const std::string& parent)
{
    std::string path = file.path;
    if (!history.repository().fileAt(parent, path).blob.empty())
        return path;
    double best = 0.5;
    for (const ChangedFile& other : history.changedBeside(file, parent)) {
        if (!history.version({file.commit, other.path})->text().empty())
            continue;
        const double likeness = similarity(history.version({parent, other.path})->text(),
                                           history.version(file)->text());
        if (likeness > best) {
            best = likeness;
            path = other.path;
        }
    }
    return path;
}

void passBlame(FileHistory& history, const FileAt& file, const std::string& parent,
               BlamedLines& lines, std::map<FileAt, BlamedLines>& open)
{
    const FileAt earlier{parent, pathBefore(history, file, parent)};
    // Git may convert line endings on checkout.
    const UnchangedLines unchanged(
        history.version(earlier)->text(), history.version(file)->text(), 0,
        file.commit.empty() ? UnchangedLines::Endings::Ignored : UnchangedLines::Endings::Count);
    for (auto at = lines.begin(); at != lines.end();) {
        const auto line = unchanged.earlierLine(at->second);
        if (line)
            open[earlier][at->first] = *line;
        at = line ? lines.erase(at) : std::next(at);
    }
}

} // namespace

std::vector<Origin> blameLines(FileHistory& history, const SourceFile& file, std::uint32_t first,
                               std::uint32_t last, const std::stop_token& stop)
{
    using enum Origin::Certainty;
    std::vector<Origin> origins(first > 0 && last >= first ? last - first + 1 : 0);
    const auto start = history.startOf(file);
    const auto lineCount =
        lineStarts(file.text).size() - (file.text.empty() || file.text.ends_with('\n') ? 2 : 1);
    std::map<FileAt, BlamedLines> open;
    for (std::uint32_t at = 0; start && at < origins.size() && first + at <= lineCount; ++at)
        open[*start][at] = first + at;
    while (!open.empty()) {
        auto next = open.extract(open.begin());
        const FileAt changed = history.lastChange(next.key(), stop);
        BlamedLines& lines = next.mapped();
        bool isSure = true;
        for (const std::string& parent : history.parentsOf(changed.commit)) {
            try {
                passBlame(history, changed, parent, lines, open);
            } catch (const MissingObject&) {
                isSure = false;
            }
        }
        const auto certainty = changed.commit.empty() ? (isSure ? NotCommitted : NoHistory)
                                                      : (isSure ? Exact : AtOrBefore);
        for (const auto& [index, line] : lines)
            origins[index] = {certainty, history.describe(changed.commit), changed.path, line};
    }
    return origins;
}

} // namespace crosshatch
