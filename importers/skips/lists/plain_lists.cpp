#include "importers/skips/lists/plain_lists.h"

#include "models/domain/list_files.h"
#include "models/domain/text.h"

#include <algorithm>

namespace crosshatch {
namespace {

std::string_view markerFolderName(std::string_view path)
{
    return afterLast(beforeLast(path, '/'), '/');
}

} // namespace

void readMarkers(const std::vector<std::string>& paths, bool inRepository, SkipLists& found)
{
    for (const std::string& path : paths) {
        if (!isMarkerFile(path))
            continue;
        const auto folder = beforeLast(path, '/');
        const auto folderName = markerFolderName(path);
        const std::string mode(folderName.substr(0, folderName.find('_')));
        if (found.lists.empty() || found.lists.back().path != folder
            || found.lists.back().inRepository != inRepository)
            found.lists.push_back(
                {ListStyle::MarkerFiles, std::string(folder), inRepository, "", "", mode});
        const auto name = afterLast(path, '/');
        if (name.starts_with('.'))
            continue;
        // The test still runs, and whatever happens to it is reported as a skip.
        const SkipSite site{
            folderName.ends_with("skips") ? "marker-skip" : "marker-xfail",
            {std::make_shared<SourceFile>(SourceFile{path, "", inRepository}), 0, 0, 1, 1},
            {Effect::Skip, Stage::Body, Condition::is(fact::mode, {mode})}};
        if (std::ranges::count(name, '.') != 1)
            found.faults.push_back({SiteFault::Kind::Malformed, site.location,
                                    "a marker is named Class.test, with exactly one dot"});
        found.lists.back().entries.push_back(
            {site, std::string(afterLast(name, '.')), std::string(beforeLast(name, '.'))});
    }
}

void readDeselectFile(const std::shared_ptr<const SourceFile>& file, SkipLists& found)
{
    const std::string_view text = file->text;
    SkipList list{ListStyle::DeselectFile, file->path, file->inRepository};
    std::uint32_t number = 0;
    for (std::size_t at = text.starts_with("\xEF\xBB\xBF") ? 3 : 0; at < text.size();) {
        const auto end = std::min(text.find_first_of("\r\n", at), text.size());
        const auto whole = text.substr(at, end - at);
        const auto line = trimmed(whole.substr(0, whole.find(" #")));
        at = end + (text.substr(end).starts_with("\r\n") ? 2 : 1);
        ++number;
        constexpr std::string_view flag = "--deselect";
        const auto id = line.starts_with(flag)
                            ? trimmed(line.substr(std::min(flag.size() + 1, line.size())))
                            : line;
        if (id.empty() || id.starts_with('#'))
            continue;
        const auto begin = static_cast<std::uint32_t>(line.data() - text.data());
        const auto cut = std::min(id.find("::"), id.size());
        list.entries.push_back(
            {{"deselect",
              {file, begin, begin + static_cast<std::uint32_t>(line.size()), number, number},
              {Effect::Omit, Stage::Collection}},
             std::string(id.substr(std::min(cut + 2, id.size()))),
             std::string(id.substr(0, cut))});
    }
    list.collection =
        Location{file, 0, static_cast<std::uint32_t>(text.size()), 1, std::max(number, 1U)};
    found.lists.push_back(std::move(list));
}

} // namespace crosshatch
