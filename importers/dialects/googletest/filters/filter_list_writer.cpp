#include "importers/dialects/googletest/cpp/test_names.h"
#include "importers/dialects/googletest/filters/filter_list.h"
#include "models/domain/error.h"
#include "models/domain/text.h"
#include "models/patch/test_places.h"
#include "models/patch/text/lines.h"
#include "models/suite/backend.h"
#include "models/suite/device_parameters.h"

#include <algorithm>

namespace crosshatch::googletest {
namespace {

bool isCppTest(const Target& target)
{
    return isCppFile(target.test ? target.test->function->location.file->path
                                 : target.nameForm.file);
}

/// That of the backend before one for all. Null if there is none, or if it is not clear which.
const SkipList* listFor(std::vector<const SkipList*> lists, std::string_view backend,
                        const CaseName& name)
{
    const bool hasOwn = std::ranges::count(lists, backend, &SkipList::key) > 0;
    std::erase_if(lists,
                  [&](const SkipList* list) { return list->key != (hasOwn ? backend : ""); });
    // Each program may have its own.
    if (lists.size() > 1) {
        std::erase_if(lists, [&](const SkipList* list) {
            return !contains(list->collection->text(), std::string(name.suite) + ".")
                   && !afterLast(list->path, '/').starts_with("gtest.");
        });
    }
    return lists.size() == 1 ? lists[0] : nullptr;
}

std::string lineFor(const std::string& path, const std::string& pattern, std::string_view reason)
{
    return (isExclusionFile(path) ? "" : "-") + pattern + "  # "
           + joined(split(reason, "\r\n"), " ");
}

std::vector<Edit> additionTo(const SkipList& list, const std::string& pattern,
                             std::string_view reason)
{
    const auto& file = list.collection->file;
    const std::string_view text = file->text;
    // GoogleTest heeds only the last of these.
    if (const auto flag = text.rfind(filterFlag); flag != text.npos) {
        const auto value = static_cast<std::uint32_t>(flag + filterFlag.size());
        const auto end = lineBreakAt(text, value);
        std::vector edits{insertion(file, end, ":" + pattern)};
        if (!contains(text.substr(value, end - value), "-"))
            edits.insert(edits.begin(), insertion(file, end, "-"));
        return edits;
    }
    auto line = lineFor(list.path, pattern, reason);
    // What reads a list that has no comments may not know them.
    if (!contains(text, "#") && !list.entries.empty())
        line.resize(line.find(' '));
    return {lineAtEnd(file, line)};
}

std::vector<Silencing> writeFilterEntries(const Targets& targets, const StyleContext& context)
{
    const auto lists = listsNamed(filterListName, context);
    Silencings entries;
    for (const Target* target : targets) {
        const auto name =
            caseNameOf(target->nameForm.file, target->nameForm.className, target->name);
        // A disabled test needs an entry only once it loses its prefix, and so has another name.
        if (target->attempt > 0 || !name || name->isDisabled())
            continue;
        // A list is given to the whole program, so it is the machine's.
        const auto machine = machineOf(target->column, target->nameForm.parameter);
        const auto backend = backendOf(machine);
        const SkipList* list = listFor(lists, backend, *name);
        if (!list && !lists.empty() && !context.listFile.empty())
            continue;
        const auto infix =
            backend == "default" || !isOneWord(backend) ? "" : std::string(backend) + ".";
        const auto path = list                       ? list->path
                          : context.listFile.empty() ? "gtest." + infix + "filter"
                                                     : context.listFile;
        auto& [draft, own] = entries.add(*target, path + " " + name->whole());
        draft.edits =
            list ? additionTo(*list, name->whole(), target->reason)
                 : std::vector{newFile(path, lineFor(path, name->whole(), target->reason) + "\n")};
        draft.clues.emplace(name->test);
        draft.description = describeSilencing(name->whole(), own);
        if (!list)
            draft.caution = "a new list acts only once its patterns are given to --gtest_filter";
    }
    return entries.take();
}

void requireFilterName(const std::string& path)
{
    if (!isFilterFile(path))
        throw Error(path,
                    "a list for GoogleTest must be named *.filter, *gtest*.txt or *gtest*.flags");
}

} // namespace

extern const Style filterStyle{.name = filterListName,
                               .write = writeFilterEntries,
                               .holdsXFail = false,
                               .requireListName = requireFilterName,
                               .claims = isCppTest};

} // namespace crosshatch::googletest
