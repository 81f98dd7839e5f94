#include "models/domain/error.h"
#include "models/domain/text.h"
#include "models/patch/test_places.h"
#include "models/patch/text/lines.h"
#include "models/suite/backend.h"
#include "models/suite/list_files.h"

#include <algorithm>

namespace crosshatch {
namespace {

bool isNamedFor(const SkipList& list, std::string_view word)
{
    return std::ranges::count(split(list.path, "/_-."), word) > 0;
}

/// How a list writes the path of a reported file; empty if it has no entry of that file.
std::string pathIn(const SkipList& list, const std::string& file)
{
    const auto entry = std::ranges::find_if(
        list.entries, [&](const ListEntry& one) { return isSameTestFile(one.qualifier, file); });
    return entry == list.entries.end() ? "" : entry->qualifier;
}

struct ChosenList {
    const SkipList* list = nullptr;
    /// Of the test's file, as the list writes it.
    std::string path;
    /// Only the jobs of the column's backend are given it.
    bool isColumnsOwn = false;
};

/// A project with a list for each device names them so, and may have one for each test file too.
ChosenList listForColumn(std::vector<const SkipList*> lists, const Target& target,
                         const StyleContext& context)
{
    const auto keepOnly = [&](const auto& suits) {
        const bool any = std::ranges::any_of(lists, suits);
        std::erase_if(lists, [&](const SkipList* list) { return any && !suits(list); });
        return any;
    };
    const auto backend = backendOf(target.column);
    const auto variant = afterLast(target.column, '/');
    const bool isNamed = keepOnly([&](auto* list) { return isNamedFor(*list, variant); })
                         || keepOnly([&](auto* list) { return isNamedFor(*list, backend); });
    keepOnly([&](auto* list) { return !pathIn(*list, target.nameForm.file).empty(); });
    const auto isOfAnother = [&](const SkipList& list) {
        return !isNamed && context.listFile.empty()
               && std::ranges::any_of(split(list.path, "/_-."), isKnownBackend);
    };
    if (lists.size() != 1 || isOfAnother(*lists.front()))
        return {};
    return {lists.front(), pathIn(*lists.front(), target.nameForm.file),
            isNamed || !context.listFile.empty()};
}

Edit appendLine(const SkipList& list, const std::string& nodeId)
{
    const auto& file = list.collection->file;
    const std::string_view text = file->text;
    const auto last =
        lineAround(text, list.entries.empty() ? 0 : list.entries.back().site.location.begin);
    const auto flag = last.starts_with("--deselect")
                          ? last.substr(0, std::string_view("--deselect=").size())
                          : "";
    return lineAtEnd(file, std::string(flag) + nodeId);
}

/// `newPath` is for a repository with no such list; if it is empty, none is begun.
std::vector<Silencing> writeNodeIds(const Targets& targets, const StyleContext& context,
                                    std::string_view kind, const std::string& newPath)
{
    const auto lists = listsNamed(kind, context);
    std::map<std::pair<std::string, std::string>, ChosenList> chosen;
    Silencings entries;
    for (const Target* target : targets) {
        if (target->attempt > 0 || target->nodeId.find_first_of("\r\n") != std::string::npos
            || contains(target->nodeId, " #"))
            continue;
        const auto [known, isNew] = chosen.try_emplace({target->column, target->nameForm.file});
        if (isNew)
            known->second = listForColumn(lists, *target, context);
        const auto& [list, path, isColumnsOwn] = known->second;
        if (!list && (!lists.empty() || newPath.empty()))
            continue;
        const auto id =
            path.empty() ? target->nodeId : path + target->nodeId.substr(target->nodeId.find("::"));
        Edit edit = list ? appendLine(*list, id) : newFile(newPath, id + "\n");
        auto& [draft, own] = entries.add(*target, edit.file->path + " " + target->nodeId);
        draft.edits = {std::move(edit)};
        draft.clues.insert(target->name);
        draft.hasRunTimeCondition = isColumnsOwn;
        if (isColumnsOwn && !target->nameForm.parameter)
            draft.backend = backendOf(target->column);
        draft.description = describeSilencing(target->nodeId, own);
    }
    return entries.take();
}

std::vector<Silencing> writeDeselections(const Targets& targets, const StyleContext& context)
{
    return writeNodeIds(targets, context, "deselect",
                        !context.isChosen          ? ""
                        : context.listFile.empty() ? "deselect.txt"
                                                   : context.listFile);
}

std::vector<Silencing> writeWholeIds(const Targets& targets, const StyleContext& context)
{
    return writeNodeIds(targets, context, "node-id-list", "");
}

void requireDeselectName(const std::string& path)
{
    if (!isDeselectFile(path))
        throw Error(path, "a list of node ids must be named *deselect*.txt");
}

} // namespace

/// Node ids, one a line, for a plugin that takes each whole.
extern const Style nodeIdListStyle{
    .name = "node-id-list", .write = writeWholeIds, .holdsXFail = false};

/// Node ids, one a line, for `pytest --deselect`.
extern const Style deselectStyle{.name = "deselect",
                                 .write = writeDeselections,
                                 .holdsXFail = false,
                                 .requireListName = requireDeselectName};

} // namespace crosshatch
