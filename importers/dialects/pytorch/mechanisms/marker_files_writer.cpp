#include "importers/dialects/pytorch/ci/test_modes.h"
#include "importers/dialects/pytorch/reading/marker_names.h"
#include "importers/dialects/pytorch/writing/torch_names.h"
#include "models/domain/text.h"
#include "models/patch/test_places.h"

namespace crosshatch {
namespace {

std::vector<Silencing> writeMarkers(const Targets& targets, const StyleContext& context)
{
    Silencings markers;
    std::map<std::string, std::string> spellings;
    for (const Target* target : targets) {
        std::string mode(compileModeOf(target->column, target->nameForm.file));
        if (mode.empty() && context.isChosen && !contains(target->column, "inductor"))
            mode = "dynamo";
        const auto className = markerOwnerOf(target->nameForm.file, target->nameForm.className);
        // PyTorch refuses to start if a marker's name has more than one dot.
        if (mode.empty() || target->attempt > 0 || target->nameForm.className.empty()
            || target->failedInClassSetUp
            || (className + target->name).find_first_of(std::string_view("./\\\0\n", 5))
                   != std::string::npos)
            continue;

        const auto name = className + "." + target->name;
        std::optional<std::string> parent;
        std::vector<Edit> edits;
        bool collides = spellings.try_emplace(lowered(name), name).first->second != name;
        for (const SkipList* folder : listsNamed("marker", context)) {
            if (folder->key != mode)
                continue;
            parent = beforeLast(folder->path, '/');
            for (const ListEntry& entry : folder->entries) {
                // It also refuses a test that is in both folders.
                if (entry.name == target->name && entry.qualifier == className)
                    edits.push_back(deletion(entry.site.location.file));
                else if (entry.name.size() == target->name.size()
                         && lowered(entry.qualifier + "." + entry.name) == lowered(name))
                    collides = true;
            }
        }
        // Names that differ only by case are one file on macOS and Windows.
        if (collides || (!parent && !context.isChosen))
            continue;
        const auto folder = parent.value_or("test");
        auto path = folder.empty() ? "" : folder + "/";
        path.append(mode)
            .append(target->effect == Effect::Skip ? "_skips/" : "_expected_failures/")
            .append(name);
        if (!edits.empty() && edits.front().file->path == path)
            continue;
        edits.push_back(newFile(path, ""));
        auto& [draft, own] = markers.add(*target, "marker " + path);
        draft.edits = std::move(edits);
        draft.clues.insert(target->name);
        draft.hasRunTimeCondition = true;
        draft.description = describeSilencing(name, own);
    }
    return markers.take();
}

} // namespace

/// An empty file in a folder such as `dynamo_skips`.
extern const Style markerStyle{"marker", writeMarkers};

} // namespace crosshatch
