#include "models/domain/error.h"
#include "models/domain/text.h"
#include "models/patch/test_places.h"
#include "models/patch/text/lines.h"
#include "models/suite/backend.h"
#include "models/suite/list_files.h"

#include <algorithm>

namespace crosshatch {
namespace {

std::vector<Silencing> writeDeselections(const Targets& targets, const StyleContext& context)
{
    const auto lists = listsNamed("deselect", context);
    Silencings entries;
    for (const Target* target : targets) {
        if (target->attempt > 0 || target->nodeId.find_first_of("\r\n") != std::string::npos
            || (lists.empty() && !context.isChosen))
            continue;
        // A project with a list for each device names them so.
        const auto named = std::ranges::find_if(lists, [&](const SkipList* list) {
            return std::ranges::count(split(list->path, "/_-."), backendOf(target->column)) > 0;
        });
        if (named == lists.end() && lists.size() > 1)
            continue;
        const SkipList* list = lists.empty()          ? nullptr
                               : named == lists.end() ? lists.front()
                                                      : *named;
        Edit edit = newFile(context.listFile.empty() ? "deselect.txt" : context.listFile,
                            target->nodeId + "\n");
        if (list) {
            const auto& file = list->collection->file;
            const std::string_view text = file->text;
            const auto lastEntry =
                list->entries.empty() ? 0 : list->entries.back().site.location.begin;
            const auto last = lineAround(text, lastEntry);
            const auto flag = last.starts_with("--deselect")
                                  ? last.substr(0, std::string_view("--deselect=").size())
                                  : "";
            const auto line = std::string(flag) + target->nodeId;
            const bool endsInBreak = text.size() == lineStart(text, 0) || text.ends_with('\n');
            edit = insertion(file, static_cast<std::uint32_t>(text.size()),
                             endsInBreak ? line + "\n" : "\n" + line);
        }
        auto& [draft, own] = entries.add(*target, edit.file->path + " " + target->nodeId);
        draft.edits = {std::move(edit)};
        draft.clues.insert(target->name);
        draft.hasRunTimeCondition = true;
        draft.description = describeSilencing(target->nodeId, own);
    }
    return entries.take();
}

void requireDeselectName(const std::string& path)
{
    if (!isDeselectFile(path))
        throw Error(path, "a list of node ids must be named *deselect*.txt");
}

} // namespace

/// Node ids, one a line, for `pytest --deselect`.
extern const Style deselectStyle{.name = "deselect",
                                 .write = writeDeselections,
                                 .holdsXFail = false,
                                 .isCoarse = true,
                                 .requireListName = requireDeselectName};

} // namespace crosshatch
