#include "importers/history/anchors/anchors.h"

#include "importers/python/hunk_blocks.h"
#include "models/domain/json_members.h"
#include "models/domain/text.h"
#include "models/suite/list_files.h"
#include "models/suite/source_reader.h"

#include <algorithm>

namespace crosshatch {
namespace {

Anchor entryAt(std::string_view source, std::string_view text)
{
    const auto begin = static_cast<std::uint32_t>(text.data() - source.data());
    return {begin, begin + static_cast<std::uint32_t>(text.size()), true};
}

/// The tags are what narrows an entry. Its reason, its link and its seconds do not.
AnchorFile jsonAnchors(std::string_view source)
{
    AnchorFile file;
    const auto members = jsonMembers(source);
    file.anchors.reserve(members.size());
    for (const JsonMember& member : members) {
        Anchor& anchor = file.anchors.emplace_back(Anchor{member.begin, member.end(), true});
        anchor.head = member.key;
        const auto tagsAt = member.value.starts_with('[') ? member.value.rfind('[') : 0;
        if (tagsAt == 0)
            continue;
        auto tags = split(member.value.substr(tagsAt), "[]\", \t\r\n");
        std::ranges::sort(tags);
        anchor.meaning = joined(tags, " ");
    }
    if (!members.empty())
        file.owners.emplace();
    return file;
}

std::string withoutLayout(std::string_view line)
{
    return joined(split(line.substr(0, line.find(" #")), " \t\"',"), "");
}

AnchorFile patchAnchors(std::string_view source)
{
    AnchorFile file;
    for (const PatchedPath& changes : readPatch(source)) {
        for (const PatchHunk& hunk : changes.hunks) {
            for (std::size_t at = 0; at < hunk.lines.size(); ++at) {
                const PatchLine& line = hunk.lines[at];
                if (line.sign == ' ' || trimmed(line.text).empty())
                    continue;
                Anchor& anchor = file.anchors.emplace_back(entryAt(source, trimmed(line.text)));
                anchor.container = changes.path;
                anchor.owner = ownerOfLine(hunk, at);
                anchor.head = trimmed(line.text.substr(0, line.text.find('(')));
                anchor.meaning = line.sign + withoutLayout(line.text);
                file.owners.emplace(anchor.container, anchor.owner);
            }
        }
    }
    return file;
}

std::vector<std::string_view> entriesOnLine(std::string_view line)
{
    for (const OtherLanguage* language : partsOfDialects<&Dialect::language>()) {
        if (auto entries = language->entriesOnLine(line); !entries.empty())
            return entries;
    }
    return {line};
}

AnchorFile lineAnchors(std::string_view source)
{
    AnchorFile file;
    for (const auto line : split(source, "\r\n")) {
        for (const auto entry : entriesOnLine(line)) {
            if (auto words = withoutLayout(entry); !words.empty()) {
                file.anchors.push_back(entryAt(source, trimmed(entry)));
                file.anchors.back().head = std::move(words);
            }
        }
    }
    if (!file.anchors.empty())
        file.owners.emplace();
    return file;
}

} // namespace

SiteFormat siteFormatOf(std::string_view path)
{
    if (isMarkerFile(path))
        return SiteFormat::Marker;
    if (path.ends_with(".py"))
        return SiteFormat::Python;
    if (const OtherLanguage* language = otherLanguageOf(path))
        return SiteFormat(*language);
    if (path.ends_with(".json"))
        return SiteFormat::Json;
    return isPatchFile(path) ? SiteFormat::Patch : SiteFormat::Lines;
}

AnchorFile anchorsOf(std::string_view source, SiteFormat format)
{
    switch (format.kind) {
    case SiteFormat::Python:
        return pythonAnchors(source);
    case SiteFormat::Other:
        return format.language->anchors(source);
    case SiteFormat::Json:
        return jsonAnchors(source);
    case SiteFormat::Patch:
        return patchAnchors(source);
    case SiteFormat::Lines:
        return lineAnchors(source);
    case SiteFormat::Marker:
        break;
    }
    return {};
}

} // namespace crosshatch
