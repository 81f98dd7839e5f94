#include "importers/dialects/pytorch/writing/json_lists.h"

#include "models/domain/error.h"
#include "models/domain/json_string.h"
#include "models/domain/text.h"
#include "models/patch/test_places.h"

#include <algorithm>

namespace crosshatch {
namespace {

/// The object to add to: that of the list with the shortest name, which is for no one version.
std::optional<Location> objectOf(const JsonListKind& kind, const StyleContext& context)
{
    auto lists = listsNamed(kind.name, context);
    std::erase_if(lists, [](const SkipList* list) { return !list->collection; });
    if (lists.empty())
        return std::nullopt;
    return std::ranges::min(lists, {}, [](const SkipList* list) { return list->path.size(); })
        ->collection;
}

} // namespace

std::string asciiJsonString(std::string_view text)
{
    std::string json;
    appendJsonString(json, text, true);
    return json;
}

std::vector<Silencing> writeJsonEntries(const Targets& targets, const StyleContext& context,
                                        const JsonListKind& kind)
{
    auto object = targets.empty() ? std::nullopt : objectOf(kind, context);
    const bool isNew = !object && context.isChosen;
    if (isNew) {
        auto file = std::make_shared<SourceFile>(
            SourceFile{context.listFile.empty() ? std::string(kind.usualPath) : context.listFile,
                       "{}\n", true});
        object = Location{std::move(file), 0, 2};
    }
    Silencings entries;
    for (const Target* target : object ? targets : Targets()) {
        // The list is consulted in `setUp`.
        if (target->attempt > 0 || target->failedInClassSetUp || target->nameForm.className.empty())
            continue;
        if (const auto className = kind.classOf(*target))
            entries.add(*target, target->name + " (__main__." + *className + ")");
    }
    auto all = entries.take();
    const auto copies = all.empty() ? 0 : listsNamed(kind.name, context).size();
    for (auto& [draft, own] : all) {
        const Target& first = *own.front();
        draft.additions.push_back({*object, asciiJsonString(draft.key) + ": " + kind.valueOf(own)});
        if (isNew)
            draft.edits.push_back({object->file, 0, 0, "", FileFate::Created});
        if (copies > 1)
            draft.caution = "is one of " + counted(copies, "such list")
                            + "; --list names another, such as that of your version of PyTorch";
        draft.clues.insert(first.name);
        draft.hasRunTimeCondition = true;
        draft.description = describeSilencing(first.nameForm.className + "." + first.name, own);
        draft.key = object->file->path + " " + draft.key;
    }
    return all;
}

void requireJsonName(const std::string& path)
{
    if (!path.ends_with(".json"))
        throw Error(path, "a list of this style must be named *.json");
}

} // namespace crosshatch
