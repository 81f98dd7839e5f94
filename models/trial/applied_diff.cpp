#include "models/trial/applied_diff.h"

#include "models/domain/byte_order_mark.h"
#include "models/domain/error.h"
#include "models/domain/text.h"
#include "models/domain/unified_diff.h"

#include <algorithm>
#include <map>
#include <span>

namespace crosshatch {
namespace {

constexpr std::string_view noFile = "/dev/null";

/// One file's part of a diff. A path is empty on the side that lacks the file.
struct DiffPart {
    std::string from;
    std::string to;
    std::vector<PatchHunk> hunks;
};

/// Each with its line end.
std::vector<std::string_view> wholeLines(std::string_view text)
{
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
        text.remove_prefix(lines.back().size());
    }
    return lines;
}

std::string_view withoutEnd(std::string_view line)
{
    return line.substr(0, line.find_last_not_of("\r\n") + 1);
}

/// Undoes git's quoting and its folder in front.
std::string pathInDiff(std::string_view word)
{
    word = trimmed(word.substr(0, word.find('\t')));
    const bool isQuoted = word.size() > 1 && word.starts_with('"') && word.ends_with('"');
    word = isQuoted ? word.substr(1, word.size() - 2) : word;
    std::string path;
    for (std::size_t at = 0; at < word.size(); ++at) {
        if (!isQuoted || word[at] != '\\' || at + 1 == word.size()) {
            path += word[at];
        } else if (isDigit(word[++at]) && at + 2 < word.size()) {
            path += static_cast<char>((word[at] & 7) << 6 | (word[at + 1] & 7) << 3
                                      | (word[at + 2] & 7));
            at += 2;
        } else {
            path += word[at] == 't' ? '\t' : word[at];
        }
    }
    if (path.starts_with("a/") || path.starts_with("b/") || path.starts_with("./"))
        path.erase(0, 2);
    return path == noFile ? "" : path;
}

/// Git writes no "+++" line for an empty file, a rename, a change of mode or a binary file.
std::optional<DiffPart> partWithoutHunks(std::span<const std::string_view> lines)
{
    const auto names = withoutEnd(lines.front()).substr(std::string_view("diff --git ").size());
    const auto path = pathInDiff(names.substr(0, names.size() / 2));
    DiffPart part{path, path};
    for (const auto line : lines.subspan(1)) {
        if (line.starts_with("--- "))
            return std::nullopt;
        if (line.starts_with("diff ") || line.starts_with("From "))
            break;
        if (line.starts_with("Binary files ") || line.starts_with("GIT binary patch"))
            throw Error(path + " is binary, and a trial takes only text");
        if (line.starts_with("copy from "))
            throw Error("it copies a file; write it again with `git diff --no-renames`");
        if (line.starts_with("new file mode"))
            part.from.clear();
        else if (line.starts_with("deleted file mode"))
            part.to.clear();
        else if (line.starts_with("rename from "))
            part.from = pathInDiff(line.substr(std::string_view("rename from ").size()));
        else if (line.starts_with("rename to "))
            part.to = pathInDiff(line.substr(std::string_view("rename to ").size()));
    }
    return part;
}

/// In the order of the diff.
std::map<std::size_t, DiffPart> partsOfDiff(std::string_view diff)
{
    std::map<std::size_t, DiffPart> parts;
    for (PatchedPath& file : readDiff(diff)) {
        const auto header = diff.substr(file.begin, file.pathLine - file.begin);
        const auto old = header.rfind("--- ");
        if (file.path.empty() || old == std::string_view::npos)
            throw Error("a hunk has no header that names its file");
        DiffPart part{pathInDiff(firstLine(header.substr(old + 4))),
                      pathInDiff(firstLine(diff.substr(file.pathLine + 4))), std::move(file.hunks)};
        if (part.hunks.empty())
            throw Error("it is cut short, after the header of " + file.path);
        if (contains(header, "\ncopy from "))
            throw Error("it copies a file; write it again with `git diff --no-renames`");
        // `diff -u x.orig x` renames nothing.
        if (!part.from.empty() && !part.to.empty() && !contains(header, "\nrename from "))
            part.from = part.to;
        parts.emplace(file.pathLine, std::move(part));
    }
    const auto lines = wholeLines(diff);
    for (std::size_t at = 0; at < lines.size(); ++at) {
        if (!lines[at].starts_with("diff --git "))
            continue;
        if (auto part = partWithoutHunks(std::span(lines).subspan(at)))
            parts.emplace(lines[at].data() - diff.data(), std::move(*part));
    }
    return parts;
}

/// A diff that was cut inside a hunk would still fit, and do something else.
void requireWholeHunk(std::string_view diff, const PatchHunk& hunk, const std::string& path)
{
    const auto start = hunk.lines.empty() ? 0 : diff.rfind("\n@@ -", hunk.lines.front().begin - 1);
    const auto words = split(firstLine(diff.substr(start + 1)), " ");
    const auto agrees = [&](std::size_t word, char other) {
        const auto count =
            std::ssize(hunk.lines) - std::ranges::count(hunk.lines, other, &PatchLine::sign);
        return std::to_string(count)
               == (contains(words[word], ",") ? afterLast(words[word], ',') : "1");
    };
    if (hunk.lines.empty() || words.size() < 3 || !agrees(1, '+') || !agrees(2, '-'))
        throw Error("a hunk of " + path + " has not as many lines as its header says");
}

/// The nearest index of a line, at or after `first`, at which the hunk fits.
std::optional<std::size_t>
placeOfHunk(const PatchHunk& hunk, const std::vector<std::string_view>& lines, std::size_t first)
{
    std::vector<std::string_view> old;
    for (const PatchLine& line : hunk.lines) {
        if (line.sign != '+')
            old.push_back(withoutEnd(line.text));
    }
    const std::size_t stated = std::min<std::size_t>(std::max(hunk.oldStart, 1U) - 1, lines.size());
    for (std::size_t distance = 0; distance <= lines.size(); ++distance) {
        for (const std::size_t at : {stated + distance, stated - std::min(distance, stated)}) {
            if (at >= first && at + old.size() <= lines.size()
                && std::ranges::equal(std::span(lines).subspan(at, old.size()), old, {},
                                      withoutEnd))
                return at;
        }
    }
    return std::nullopt;
}

void applyHunks(std::string_view diff, const std::vector<PatchHunk>& hunks, AppliedFile& file)
{
    const std::string original = file.after.value_or("");
    const auto lines = wholeLines(original);
    const std::string_view lineEnd = !lines.empty() && lines[0].ends_with("\r\n") ? "\r\n" : "\n";
    std::string text;
    std::uint32_t read = 0;
    std::uint32_t written = 0;
    const auto copyUpTo = [&](std::size_t end) {
        for (; read < end; ++written)
            text += lines[read++];
    };
    for (const PatchHunk& hunk : hunks) {
        requireWholeHunk(diff, hunk, file.path);
        const auto place = placeOfHunk(hunk, lines, read);
        if (!place)
            throw Error("its hunk at line " + std::to_string(hunk.oldStart) + " does not fit "
                        + file.path + "; it may be applied already, or be for another revision");
        copyUpTo(*place);
        for (const PatchLine& line : hunk.lines) {
            if (line.sign == ' ') {
                copyUpTo(read + 1);
            } else if (line.sign == '-') {
                file.removedLines.push_back(++read);
            } else {
                const auto end = std::min(diff.find('\n', line.begin), diff.size());
                text.append(line.text).append(diff.substr(end).starts_with("\n\\") ? "" : lineEnd);
                file.addedLines.push_back(++written);
            }
        }
    }
    copyUpTo(lines.size());
    file.after = std::move(text);
}

class DiffApplier {
public:
    DiffApplier(const SourceTree& tree, std::string_view diff) : m_tree(tree), m_diff(diff) {}

    void apply(DiffPart part)
    {
        // `diff -ru old new` has other folders in front than git's.
        if (part.from == part.to && !fileAt(part.from).after && contains(part.from, "/")) {
            if (const auto inner = part.from.substr(part.from.find('/') + 1); fileAt(inner).after)
                part.from = part.to = inner;
        }
        if (!part.from.empty() && !fileAt(part.from).after)
            throw Error("it changes " + part.from + ", which the sources lack");
        AppliedFile& file = fileAt(part.to.empty() ? part.from : part.to);
        if (!part.to.empty() && part.to != part.from) {
            if (file.after)
                throw Error("it creates " + part.to + ", which the sources have");
            file.after = part.from.empty() ? "" : *fileAt(part.from).after;
        }
        const bool wasEdited = !file.addedLines.empty() || !file.removedLines.empty();
        applyHunks(m_diff, part.hunks, file);
        if (wasEdited)
            countAllAsChanged(file);
        if (!part.from.empty() && part.to != part.from)
            fileAt(part.from).after.reset();
    }

    std::vector<AppliedFile> take()
    {
        std::vector<AppliedFile> changed;
        for (auto& [path, file] : m_files) {
            if (file.before != file.after)
                changed.push_back(std::move(file));
        }
        return changed;
    }

private:
    AppliedFile& fileAt(const std::string& path)
    {
        const auto folders = split(path, "/");
        if (path.empty() || path.starts_with('/') || std::ranges::count(folders, "..") > 0
            || std::ranges::count(folders, ".git") > 0)
            throw Error("\"" + path + "\" is not a path inside the repository");
        const auto [entry, isNew] = m_files.try_emplace(path, AppliedFile{path});
        if (isNew)
            entry->second.after = entry->second.before = m_tree.read(path);
        return entry->second;
    }

    /// The lines of a series of patches are counted in versions that are gone.
    static void countAllAsChanged(AppliedFile& file)
    {
        for (auto [lines, text] :
             {std::pair(&file.removedLines, &file.before), {&file.addedLines, &file.after}}) {
            lines->resize(*text ? wholeLines(**text).size() : 0);
            for (std::uint32_t number = 0; std::uint32_t & line : *lines)
                line = ++number;
        }
    }

    const SourceTree& m_tree;
    std::string_view m_diff;
    std::map<std::string, AppliedFile> m_files;
};

} // namespace

std::vector<AppliedFile> applyDiff(const SourceTree& tree, std::string_view diff,
                                   const std::string& name)
try {
    diff.remove_prefix(byteOrderMarkSize(diff));
    if (contains(diff.substr(0, diff.find("\n\n")), "Content-Transfer-Encoding: quoted-printable"))
        throw Error("it is an encoded mail; give the plain diff");
    DiffApplier applier(tree, diff);
    for (auto& [offset, part] : partsOfDiff(diff))
        applier.apply(std::move(part));
    return applier.take();
} catch (const Error& error) {
    throw Error(name, error.what());
}

std::uint32_t lineBeforeDiff(std::string_view diff, std::string_view path, std::uint32_t line)
{
    std::int64_t gained = 0;
    for (const PatchedPath& file : readDiff(diff)) {
        if (file.path != path)
            continue;
        for (const PatchHunk& hunk : file.hunks) {
            std::int64_t edited = hunk.oldStart + gained;
            for (auto one = hunk.lines.begin(); one != hunk.lines.end() && edited <= line; ++one) {
                gained += one->sign == '-' ? -1 : one->sign == '+' && edited < line ? 1 : 0;
                edited += one->sign == '-' ? 0 : 1;
            }
        }
    }
    return static_cast<std::uint32_t>(line - gained);
}

} // namespace crosshatch
