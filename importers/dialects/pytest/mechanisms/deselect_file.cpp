#include "importers/dialects/pytest/reading/lists/list_file.h"
#include "importers/dialects/pytest/reading/mechanism.h"
#include "models/domain/byte_order_mark.h"
#include "models/domain/text.h"
#include "models/suite/list_files.h"
#include "models/suite/test_identity.h"

// A text file of node ids for `pytest --deselect`, which takes each as a prefix.
namespace crosshatch {
namespace {

EntryMatch matchDeselection(const SkipList& /*list*/, const ListEntry& entry)
{
    return {keyOfFile(entry.qualifier), [&entry](const ListedTest& test) {
                const auto owner =
                    std::string(test.className) + (test.className.empty() ? "" : "::");
                return isSameTestFile(entry.qualifier, test.file)
                       && (owner + std::string(test.name)).starts_with(entry.name);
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

void readDeselectFile(ListFile& listFile, SkipLists& found)
{
    const auto file = isDeselectFile(listFile.path()) ? listFile.source() : nullptr;
    if (!file)
        return;
    const std::string_view text = file->text;
    SkipList list{&deselectRules, file->path, file->inRepository};
    std::uint32_t number = 0;
    for (std::size_t at = byteOrderMarkSize(text); at < text.size();) {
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

} // namespace

extern const Mechanism deselectMechanism{.readList = readDeselectFile};

} // namespace crosshatch
