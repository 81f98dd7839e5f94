#include "models/patch/actions/actions.h"
#include "models/suite/source_reader.h"

#include <algorithm>

namespace crosshatch {
namespace {

using DraftList = std::vector<const Draft*>;
/// With the reason for each.
using Breakers = std::map<const Draft*, std::string>;

std::string parseFaultOf(const EditedFile& file)
{
    return file.fate == FileFate::Deleted
               ? ""
               : sourceReader().syntaxFault(file.original->path, file.text);
}

/// Sorts the drafts of one file by halves, since it may have hundreds.
void sortSuspects(PatchContext& context, const std::string& path,
                  std::span<const Draft* const> suspects, DraftList& harmless, Breakers& breakers)
{
    throwIfStopped(context.stop);
    DraftList tried = harmless;
    tried.insert(tried.end(), suspects.begin(), suspects.end());
    const auto files = context.write(tried, Listings::Merged);
    const EditedFile* file = editedAt(files, path);
    const auto fault = file ? parseFaultOf(*file) : "";
    if (fault.empty()) {
        harmless = std::move(tried);
    } else if (suspects.size() > 1) {
        sortSuspects(context, path, suspects.first(suspects.size() / 2), harmless, breakers);
        sortSuspects(context, path, suspects.subspan(suspects.size() / 2), harmless, breakers);
    } else if (!suspects.empty()) {
        breakers[suspects.front()] = path + " would not parse after the edit: " + fault;
    }
}

Breakers breakersAmong(PatchContext& context, const DraftList& drafts,
                       const std::vector<EditedFile>& files)
{
    Breakers breakers;
    for (const EditedFile& file : files) {
        const auto fault = parseFaultOf(file);
        if (fault.empty())
            continue;
        const std::string& path = file.original->path;
        std::set<std::size_t> owners;
        for (const EditedFile::Span& span : file.spans) {
            if (span.owner)
                owners.insert(*span.owner);
        }
        DraftList suspects;
        for (const std::size_t owner : owners)
            suspects.push_back(drafts[owner]);
        const auto earlier = file.fate == FileFate::Created
                                 ? ""
                                 : sourceReader().syntaxFault(path, file.original->text);
        if (earlier.empty()) {
            DraftList harmless;
            sortSuspects(context, path, suspects, harmless, breakers);
        } else {
            const auto why = (path + " does not parse as it is: ").append(earlier);
            for (const Draft* suspect : suspects)
                breakers[suspect] = why;
        }
        if (std::ranges::none_of(suspects, [&](auto* one) { return breakers.contains(one); }))
            throw Error(path, "would not parse after the edits, so no patch was written: " + fault);
    }
    return breakers;
}

} // namespace

std::vector<EditedFile> writeDraftsThatParse(PatchContext& context,
                                             std::vector<CheckedDraft>& drafts)
{
    for (;;) {
        DraftList made;
        for (const CheckedDraft& one : drafts) {
            if (!context.order.dropped.contains(one.draft.key))
                made.push_back(&one.draft);
        }
        auto files = context.write(made, Listings::Merged);
        const auto breakers = breakersAmong(context, made, files);
        if (breakers.empty())
            return files;
        std::vector<CheckedDraft> sound;
        std::set<CellAddress> leftOut;
        for (CheckedDraft& one : drafts) {
            const auto found = breakers.find(&one.draft);
            if (found == breakers.end()) {
                sound.push_back(std::move(one));
                continue;
            }
            const auto warning = "left out: " + found->second;
            if (one.changing.empty())
                context.warnings.push_back({one.draft.place(context.syntax).place(), warning});
            for (const ChangingCell& cell : one.changing) {
                if (leftOut.insert(cell.at).second)
                    context.warn(cell.at, warning);
            }
        }
        // A cell that needed two sites to go stays as it is.
        for (CheckedDraft& one : sound)
            std::erase_if(one.changing, [&](auto& cell) { return leftOut.contains(cell.at); });
        drafts = std::move(sound);
    }
}

} // namespace crosshatch
