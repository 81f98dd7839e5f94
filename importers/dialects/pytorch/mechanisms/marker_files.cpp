#include "importers/dialects/pytest/reading/lists/list_file.h"
#include "importers/dialects/pytest/reading/mechanism.h"
#include "importers/dialects/pytorch/reading/marker_names.h"
#include "models/domain/text.h"
#include "models/suite/list_files.h"

#include <unordered_map>

// Empty files named Class.test, in folders such as test/dynamo_expected_failures.
namespace crosshatch {
namespace {

EntryMatch matchMarker(const SkipList& /*list*/, const ListEntry& entry)
{
    return {keyOfName(entry.name), [&entry](const ListedTest& test) {
                const auto file =
                    test.generated ? std::string_view(test.generated->testClass->module->file->path)
                                   : test.file;
                return entry.name == test.name
                       && entry.qualifier == markerOwnerOf(file, test.className);
            }};
}

void addMarkersInBoth(const SkipList& skips, const SkipList& failures,
                      std::vector<SiteFault>& faults)
{
    std::unordered_map<std::string_view, const Location*> expected;
    for (const ListEntry& entry : failures.entries)
        expected[afterLast(entry.site.location.file->path, '/')] = &entry.site.location;
    for (const ListEntry& entry : skips.entries) {
        if (const auto twin = expected.find(afterLast(entry.site.location.file->path, '/'));
            twin != expected.end())
            faults.push_back({SiteFault::Kind::Duplicate, entry.site.location,
                              "is also in " + failures.path + ", which fails PyTorch's import",
                              *twin->second});
    }
}

void reviewMarkers(const ListReview& review)
{
    for (const SkipList* skips : review.lists) {
        for (const SkipList* other : review.lists) {
            if (skips->path.ends_with("_skips") && other != skips && other->key == skips->key
                && beforeLast(other->path, '/') == beforeLast(skips->path, '/'))
                addMarkersInBoth(*skips, *other, review.faults);
        }
    }
}

/// A list is a folder, and its key is "dynamo" or "inductor".
constexpr ListRules markerRules{
    .match = matchMarker, .name = "marker", .review = reviewMarkers, .form = EntryForm::File};

/// Paths come sorted, so the markers of one folder follow each other.
void readMarker(ListFile& file, SkipLists& found)
{
    if (!isMarkerFile(file.path()))
        return;
    const bool inRepository = file.inRepository();
    const auto folder = beforeLast(file.path(), '/');
    const auto folderName = afterLast(folder, '/');
    const std::string mode(folderName.substr(0, folderName.find('_')));
    if (found.lists.empty() || found.lists.back().path != folder
        || found.lists.back().inRepository != inRepository)
        found.lists.push_back({&markerRules, std::string(folder), inRepository, "", "", mode});
    const auto name = afterLast(file.path(), '/');
    if (name.starts_with('.'))
        return;
    // The test still runs, and whatever happens to it is reported as a skip.
    const SkipSite site{
        {folderName.ends_with("skips") ? "marker-skip" : "marker-xfail", {SiteTrait::File}},
        {std::make_shared<SourceFile>(SourceFile{file.path(), "", inRepository}), 0, 0, 1, 1},
        {Effect::Skip, Stage::Body, Condition::is(fact::mode, {mode})}};
    if (std::ranges::count(name, '.') != 1)
        found.faults.push_back({SiteFault::Kind::Malformed, site.location,
                                "a marker is named Class.test, with exactly one dot"});
    found.lists.back().entries.push_back(
        {site, std::string(afterLast(name, '.')), std::string(beforeLast(name, '.'))});
}

constexpr ListRules extraMarkerRules{.match = matchMarker};

/// Markers whose names differ only by case cannot be files, and are listed in Python.
void readExtraMarkers(ListFile& file, SkipLists& found)
{
    constexpr std::string_view variable = "extra_dynamo_skips";
    if (!contains(file.pythonText(), variable))
        return;
    file.forEachWrite([&](const TableWrite& write) {
        if (write.variable != variable)
            return;
        SkipList& list = found.lists.emplace_back(listFor(extraMarkerRules, write, write.value));
        const Gate gate{Effect::Skip, Stage::Body, Condition::is(fact::mode, {"dynamo"})};
        for (const auto& [name, location] : itemsOf(write.value))
            list.entries.push_back({{"marker-skip", location, gate},
                                    std::string(afterLast(name, '.')),
                                    std::string(beforeLast(name, '.'))});
    });
}

void readMarkers(ListFile& file, SkipLists& found)
{
    readMarker(file, found);
    readExtraMarkers(file, found);
}

} // namespace

extern const Mechanism markerMechanism{.readList = readMarkers};

} // namespace crosshatch
