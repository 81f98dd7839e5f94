#include "models/patch/edit.h"

#include <algorithm>
#include <map>

namespace crosshatch {
namespace {

constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";

/// That of the nearest line, since some files mix them.
std::string_view lineBreakNear(std::string_view text, std::uint32_t at)
{
    auto found = text.find('\n', at);
    if (found == std::string_view::npos)
        found = text.rfind('\n');
    return found != std::string_view::npos && found > 0 && text[found - 1] == '\r' ? "\r\n" : "\n";
}

EditedFile applyToFile(std::span<const Edit> edits, std::vector<std::size_t> own)
{
    std::ranges::stable_sort(own, {}, [&](std::size_t index) { return edits[index].at; });
    EditedFile file{edits[own.front()].file};
    const std::string_view original = file.original->text;
    std::uint32_t copied = 0;
    for (const std::size_t index : own) {
        const Edit& edit = edits[index];
        const auto twin = std::ranges::find(file.insertions, edit,
                                            [&](const auto& made) { return edits[made.edit]; });
        if (twin != file.insertions.end()) {
            file.insertions.push_back({index, twin->begin, twin->end});
            continue;
        }
        file.text += original.substr(copied, edit.at - copied);
        copied = edit.at;
        const auto begin = static_cast<std::uint32_t>(file.text.size());
        for (const char& c : edit.text)
            file.text += c == '\n' ? lineBreakNear(original, edit.at) : std::string_view(&c, 1);
        file.insertions.push_back({index, begin, static_cast<std::uint32_t>(file.text.size())});
    }
    file.text += original.substr(copied);
    return file;
}

} // namespace

std::vector<EditedFile> applyEdits(std::span<const Edit> edits)
{
    std::map<std::string, std::vector<std::size_t>> byPath;
    for (std::size_t index = 0; index < edits.size(); ++index)
        byPath[edits[index].file->path].push_back(index);
    std::vector<EditedFile> files;
    files.reserve(byPath.size());
    for (auto& [path, own] : byPath)
        files.push_back(applyToFile(edits, std::move(own)));
    return files;
}

std::uint32_t lineStart(std::string_view text, std::uint32_t at)
{
    const auto previous = text.substr(0, at).rfind('\n');
    if (previous != std::string_view::npos)
        return static_cast<std::uint32_t>(previous + 1);
    return text.starts_with(byteOrderMark) ? byteOrderMark.size() : 0;
}

std::uint32_t lineEnd(std::string_view text, std::uint32_t at)
{
    const auto next = text.find('\n', at);
    return static_cast<std::uint32_t>(next == std::string_view::npos ? text.size() : next + 1);
}

std::string indentAt(std::string_view text, std::uint32_t at)
{
    const auto line = text.substr(lineStart(text, at));
    return std::string(line.substr(0, line.find_first_not_of(" \t")));
}

} // namespace crosshatch
