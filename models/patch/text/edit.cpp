#include "models/patch/text/edit.h"

#include "models/patch/text/lines.h"

#include <algorithm>
#include <map>

namespace crosshatch {
namespace {

/// That of the nearest line, since some files mix them.
std::string_view lineBreakNear(std::string_view text, std::uint32_t at)
{
    auto found = text.find('\n', at);
    if (found == std::string_view::npos)
        found = text.rfind('\n');
    return found != std::string_view::npos && found > 0 && text[found - 1] == '\r' ? "\r\n" : "\n";
}

EditedFile applyToFile(std::vector<Edit> edits)
{
    std::ranges::stable_sort(edits, {},
                             [](const Edit& one) { return std::pair(one.begin, one.end); });
    EditedFile file{edits.front().file, {}, edits.front().fate};
    const std::string_view original = file.original->text;
    std::uint32_t copied = 0;
    std::map<std::tuple<std::uint32_t, std::uint32_t, std::string_view>, EditedFile::Span> made;
    for (const Edit& edit : edits) {
        const auto [twin, isNew] = made.try_emplace({edit.begin, edit.end, edit.text});
        if (isNew || !edit.owner || !twin->second.owner) {
            if (edit.begin > copied)
                file.text += original.substr(copied, edit.begin - copied);
            copied = std::max(copied, edit.end);
            const auto begin = static_cast<std::uint32_t>(file.text.size());
            const auto lineBreak = lineBreakNear(original, edit.begin);
            for (const char& c : edit.text)
                file.text += c == '\n' ? lineBreak : std::string_view(&c, 1);
            twin->second = {edit.owner, edit.begin, edit.end, begin,
                            static_cast<std::uint32_t>(file.text.size())};
        }
        file.spans.emplace_back(twin->second).owner = edit.owner;
    }
    file.text += original.substr(copied);
    return file;
}

} // namespace

Edit insertion(SourceFilePtr file, std::uint32_t at, std::string text)
{
    return {std::move(file), at, at, std::move(text)};
}

Edit replacement(const Location& place, std::string text)
{
    return {place.file, place.begin, place.end, std::move(text)};
}

Edit lineAtEnd(const SourceFilePtr& file, const std::string& line)
{
    const std::string_view text = file->text;
    const bool endsInBreak = text.size() == lineStart(text, 0) || text.ends_with('\n');
    return insertion(file, static_cast<std::uint32_t>(text.size()),
                     endsInBreak ? line + "\n" : "\n" + line);
}

Edit newFile(std::string path, std::string text)
{
    return {std::make_shared<SourceFile>(SourceFile{std::move(path), "", true}), 0, 0,
            std::move(text), FileFate::Created};
}

Edit deletion(SourceFilePtr file)
{
    const auto size = static_cast<std::uint32_t>(file->text.size());
    return {std::move(file), 0, size, "", FileFate::Deleted};
}

std::vector<EditedFile> applyEdits(std::vector<Edit> edits)
{
    std::map<std::string, std::vector<Edit>> byPath;
    for (Edit& edit : edits)
        byPath[edit.file->path].push_back(std::move(edit));
    std::vector<EditedFile> files;
    files.reserve(byPath.size());
    for (auto& [path, own] : byPath)
        files.push_back(applyToFile(std::move(own)));
    return files;
}

const EditedFile* editedAt(std::span<const EditedFile> files, std::string_view path)
{
    const auto pathOf = [](const EditedFile& file) -> std::string_view {
        return file.original->path;
    };
    const auto found = std::ranges::lower_bound(files, path, {}, pathOf);
    return found != files.end() && pathOf(*found) == path ? &*found : nullptr;
}

} // namespace crosshatch
