#include "importers/dialects/pytest/reading/lists/list_file.h"
#include "importers/dialects/pytest/reading/mechanism.h"
#include "importers/python/values/backend_checks.h"
#include "importers/python/values/conditions.h"
#include "models/domain/byte_order_mark.h"
#include "models/domain/text.h"
#include "models/suite/backend.h"
#include "models/suite/list_files.h"
#include "models/suite/name_parts.h"
#include "models/suite/test_identity.h"

// A text file of node ids: for `pytest --deselect`, which takes each as a prefix, or for a plugin,
// which takes each whole.
namespace crosshatch {
namespace {

/// A node id without its file.
std::string idWithinFile(const ListedTest& test)
{
    return std::string(test.className).append(test.className.empty() ? "" : "::").append(test.name);
}

EntryMatch matchDeselection(const SkipList& /*list*/, const ListEntry& entry)
{
    const std::string_view id = entry.name;
    const auto key = keyOfPart(id.substr(id.substr(0, id.find('[')).rfind(':') + 1));
    return {key.empty() ? keyOfFile(entry.qualifier) : key, [&entry](const ListedTest& test) {
                return isSameTestFile(entry.qualifier, test.file)
                       && idWithinFile(test).starts_with(entry.name);
            }};
}

bool deselectionCovers(const ListEntry& wide, const ListEntry& narrow)
{
    return wide.qualifier == narrow.qualifier && narrow.name.starts_with(wide.name);
}

/// An entry's name is the start of "Class::test", and its qualifier is the file.
constexpr ListRules deselectRules{.match = matchDeselection,
                                  .name = "deselect",
                                  .label = nodeIdOfEntry,
                                  .disablesTests = true,
                                  .covers = deselectionCovers,
                                  .form = EntryForm::Line};

EntryMatch matchWholeId(const SkipList& list, const ListEntry& entry)
{
    EntryMatch match = matchDeselection(list, entry);
    match.names = [&entry, starts = std::move(match.names)](const ListedTest& test) {
        const auto size = entry.name.size();
        const auto id = idWithinFile(test);
        return starts(test)
               && (size == 0 || id.size() == size || id[size] == '[' || id[size] == ':');
    };
    return match;
}

std::string wholeLineOf(const SkipList& /*list*/, const ListEntry& entry)
{
    return std::string(entry.site.location.text());
}

constexpr ListRules wholeIdRules{.match = matchWholeId,
                                 .name = "node-id-list",
                                 .label = nodeIdOfEntry,
                                 .disablesTests = true,
                                 .identity = wholeLineOf,
                                 .form = EntryForm::Line};

bool isNamedAsSkipList(std::string_view path)
{
    const auto says = [&](auto... words) { return (containsCaseBlind(path, words) || ...); };
    return (path.ends_with(".txt") || path.ends_with(".lst") || path.ends_with(".list"))
           && says("skip", "deselect", "exclude", "disable", "blocklist", "blacklist", "denylist");
}

/// A list in a folder or file that is named for a backend is for that one. Other folders may be
/// named for a model, and which of them a job was given is not known.
Condition whenListIsUsed(std::string_view path)
{
    for (const auto word : split(path, "/_-.")) {
        if (isKnownBackend(word))
            return runsOn(word);
    }
    return undecided();
}

void readDeselectFile(ListFile& listFile, SkipLists& found)
{
    const bool takesPrefixes = isDeselectFile(listFile.path());
    const auto file =
        takesPrefixes || isNamedAsSkipList(listFile.path()) ? listFile.source() : nullptr;
    if (!file || (!takesPrefixes && !contains(file->text, ".py::")))
        return;
    const Condition isUsed = takesPrefixes ? Condition() : whenListIsUsed(file->path);
    const std::string_view text = file->text;
    SkipList list{takesPrefixes ? &deselectRules : &wholeIdRules, file->path, file->inRepository};
    std::uint32_t number = 0;
    for (std::size_t at = byteOrderMarkSize(text); at < text.size();) {
        const auto end = std::min(text.find_first_of("\r\n", at), text.size());
        const auto whole = text.substr(at, end - at);
        const auto line = trimmed(whole.substr(0, whole.find(" #")));
        at = end + (text.substr(end).starts_with("\r\n") ? 2 : 1);
        ++number;
        constexpr std::string_view flag = "--deselect";
        auto id = line.starts_with(flag)
                      ? trimmed(line.substr(std::min(flag.size() + 1, line.size())))
                      : line;
        if (id.empty() || id.starts_with('#'))
            continue;
        // Which cases a pattern in the brackets picks is left open.
        const bool isPattern = !takesPrefixes && id.ends_with("@regexp");
        id = id.substr(0, isPattern ? id.find_first_of("[@") : id.npos);
        const auto begin = static_cast<std::uint32_t>(line.data() - text.data());
        const auto cut = std::min(id.find("::"), id.size());
        list.entries.push_back(
            {{takesPrefixes ? "deselect" : "node-id-list",
              {file, begin, begin + static_cast<std::uint32_t>(line.size()), number, number},
              {Effect::Omit, Stage::Collection, isPattern ? isUsed && undecided() : isUsed}},
             std::string(id.substr(std::min(cut + 2, id.size()))),
             std::string(id.substr(0, cut))});
    }
    list.collection =
        Location{file, 0, static_cast<std::uint32_t>(text.size()), 1, std::max(number, 1U)};
    found.lists.push_back(std::move(list));
}

} // namespace

extern const Mechanism deselectMechanism{.readList = readDeselectFile};

} // namespace crosshatch
