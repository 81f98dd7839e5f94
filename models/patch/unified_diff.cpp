#include "models/patch/unified_diff.h"

#include "models/domain/text.h"

#include <algorithm>

namespace crosshatch {
namespace {

constexpr std::size_t contextLines = 3;

using Lines = std::vector<std::string_view>;

/// With their line breaks.
Lines linesOf(std::string_view text)
{
    Lines lines;
    while (!text.empty()) {
        lines.push_back(text.substr(0, lineEnd(text, 0)));
        text.remove_prefix(lines.back().size());
    }
    return lines;
}

/// Lines `oldBegin` to `oldEnd` became lines `newBegin` to `newEnd`.
struct Replacement {
    std::size_t oldBegin = 0;
    std::size_t oldEnd = 0;
    std::size_t newBegin = 0;
    std::size_t newEnd = 0;
};

std::vector<Replacement> replacementsOf(const EditedFile& file, const Lines& before,
                                        const Lines& after)
{
    const auto breaksIn = [&](std::uint32_t begin, std::uint32_t end) {
        return static_cast<std::size_t>(
            std::count(file.text.begin() + begin, file.text.begin() + end, '\n'));
    };
    std::vector<Replacement> found;
    std::size_t oldLine = 0;
    std::size_t newLine = 0;
    std::uint32_t passed = 0;
    for (const auto& insertion : file.insertions) {
        if (insertion.begin < passed)
            continue;
        const auto keptLines = breaksIn(passed, insertion.begin);
        oldLine += keptLines;
        newLine += keptLines;
        if (found.empty() || keptLines > 0)
            found.push_back({oldLine, std::min(oldLine + 1, before.size()), newLine});
        newLine += breaksIn(insertion.begin, insertion.end);
        found.back().newEnd = std::min(newLine + 1, after.size());
        passed = insertion.end;
    }
    for (auto& [oldBegin, oldEnd, newBegin, newEnd] : found) {
        if (oldBegin < oldEnd && before[oldEnd - 1] == after[newEnd - 1]) {
            --oldEnd;
            --newEnd;
        } else if (oldBegin < oldEnd && before[oldBegin] == after[newBegin]) {
            ++oldBegin;
            ++newBegin;
        }
    }
    return found;
}

void writeLines(std::string& diff, char mark, const Lines& lines, std::size_t begin,
                std::size_t end)
{
    for (; begin < end; ++begin) {
        diff.append(1, mark).append(lines[begin]);
        if (!lines[begin].ends_with('\n'))
            diff += "\n\\ No newline at end of file\n";
    }
}

std::string range(std::size_t begin, std::size_t end)
{
    return std::to_string(begin + (end > begin ? 1 : 0)) + "," + std::to_string(end - begin);
}

void writeHunk(std::string& diff, std::span<const Replacement> parts, const Lines& before,
               const Lines& after)
{
    const auto lead = std::min(contextLines, parts.front().oldBegin);
    const auto trail = std::min(contextLines, before.size() - parts.back().oldEnd);
    auto line = parts.front().oldBegin - lead;
    diff += "@@ -" + range(line, parts.back().oldEnd + trail) + " +"
            + range(parts.front().newBegin - lead, parts.back().newEnd + trail) + " @@\n";
    for (const Replacement& part : parts) {
        writeLines(diff, ' ', before, line, part.oldBegin);
        writeLines(diff, '-', before, part.oldBegin, part.oldEnd);
        writeLines(diff, '+', after, part.newBegin, part.newEnd);
        line = part.oldEnd;
    }
    writeLines(diff, ' ', before, line, line + trail);
}

/// As git quotes a path that holds special characters.
std::string quotedPath(const std::string& path)
{
    std::string escaped;
    for (const char c : path) {
        const auto byte = static_cast<unsigned char>(c);
        if (byte >= ' ' && byte < 0x7F && c != '"' && c != '\\') {
            escaped += c;
            continue;
        }
        escaped += '\\';
        for (const int shift : {6, 3, 0})
            escaped += static_cast<char>('0' + (byte >> shift & 7));
    }
    return escaped == path ? path : '"' + escaped + '"';
}

void writeFile(std::string& diff, const EditedFile& file)
{
    const auto oldName = quotedPath("a/" + file.original->path);
    const auto newName = quotedPath("b/" + file.original->path);
    const char* nameEnd = contains(oldName, " ") ? "\t\n" : "\n";
    diff += "diff --git " + oldName + " " + newName + "\n--- " + oldName + nameEnd + "+++ "
            + newName + nameEnd;

    const Lines before = linesOf(file.original->text);
    const Lines after = linesOf(file.text);
    const auto parts = replacementsOf(file, before, after);
    for (std::size_t begin = 0, end = 1; begin < parts.size(); begin = end++) {
        while (end < parts.size()
               && parts[end].oldBegin <= parts[end - 1].oldEnd + 2 * contextLines)
            ++end;
        writeHunk(diff, std::span(parts).subspan(begin, end - begin), before, after);
    }
}

} // namespace

std::string unifiedDiff(std::span<const EditedFile> files)
{
    std::string diff;
    for (const EditedFile& file : files)
        writeFile(diff, file);
    return diff;
}

} // namespace crosshatch
