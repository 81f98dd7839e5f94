#include "importers/dialects/pytorch/reading/test_keys.h"

#include "models/domain/text.h"

#include <unordered_map>

namespace crosshatch {
namespace {

void addCoveredByClass(const SkipList& list, std::vector<SiteFault>& faults)
{
    std::unordered_multimap<std::string_view, const ListEntry*> byName;
    for (const ListEntry& entry : list.entries)
        byName.emplace(entry.name, &entry);
    for (const ListEntry& entry : list.entries) {
        for (auto [at, end] = byName.equal_range(entry.name); at != end; ++at) {
            const ListEntry& wide = *at->second;
            if (!wide.qualifier.empty() && wide.qualifier != entry.qualifier
                && entry.qualifier.starts_with(wide.qualifier)
                && isCoveredBy(entry.site.gate, wide.site.gate))
                faults.push_back({SiteFault::Kind::Shadowed, entry.site.location,
                                  placeSeenFrom(wide.site.location, entry.site.location)
                                      + " already covers it: " + wide.qualifier
                                      + " stands for every class that starts so",
                                  wide.site.location});
        }
    }
}

} // namespace

bool isKeyedByTests(ListFile& file)
{
    return contains(file.jsonText(), "\"test") && mostMembers(file, [](const JsonMember& one) {
               return one.key.starts_with("\"test") && contains(one.key, "(")
                      && !contains(one.key, ".py::");
           });
}

bool listsDisabledTests(ListFile& file)
{
    if (isKeyedByTests(file))
        return mostMembers(file, [](const JsonMember& one) { return one.value.starts_with('['); });
    return file.path().ends_with(".json")
           && containsCaseBlind(afterLast(file.path(), '/'), "disabled-tests") && file.source()
           && file.members().empty();
}

bool isAscendsList(ListFile& file)
{
    return contains(file.path(), "unsupported_test_cases") || contains(file.jsonText(), "[\"\"]")
           || contains(file.jsonText(), "\"910A\"");
}

void readTestKey(JsonEntry& json, std::size_t cut)
{
    const std::string_view key = json.key;
    const auto rest = cut == key.npos ? "" : trimmed(key.substr(cut));
    if (rest.size() < 3 || !rest.starts_with('(') || !rest.ends_with(')') || contains(rest, " ")) {
        json.entry.name = key;
        return json.fault("the key \"" + json.key + "\" is not \"test (__main__.Class)\"");
    }
    json.entry.name = key.substr(0, cut);
    json.entry.qualifier = afterLast(rest.substr(1, rest.size() - 2), '.');
}

bool readNoteAndTags(JsonEntry& json)
{
    // The published file has the number before these two.
    simdjson::dom::array slots;
    simdjson::dom::array tags;
    std::string_view note;
    if (!json.value || json.value->get(slots) || slots.size() < 2
        || slots.at(slots.size() - 1).get(tags) || slots.at(slots.size() - 2).get(note)) {
        json.fault("the value is not [\"reason\", [\"tag\", ...]]");
        return false;
    }
    for (const simdjson::dom::element tag : tags) {
        if (std::string_view text; !tag.get(text) && !text.empty())
            json.entry.items.push_back({std::string(text), *json.entry.value});
    }
    json.entry.note = note;
    return true;
}

EntryMatch matchTestKey(const SkipList& /*list*/, const ListEntry& entry)
{
    return {keyOfName(entry.name), [&entry](const ListedTest& test) {
                return !entry.qualifier.empty() && test.className.starts_with(entry.qualifier);
            }};
}

void reviewTestKeys(const ListReview& review)
{
    for (const SkipList* list : review.lists)
        addCoveredByClass(*list, review.faults);
}

} // namespace crosshatch
