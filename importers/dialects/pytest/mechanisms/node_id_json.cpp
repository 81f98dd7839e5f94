#include "importers/dialects/pytest/reading/lists/json_entries.h"
#include "importers/dialects/pytest/reading/mechanism.h"
#include "models/domain/text.h"
#include "models/suite/test_identity.h"

// `"file.py::Class::test": {"reason": …}`. An entry's qualifier is "file.py::Class".
namespace crosshatch {
namespace {

EntryMatch matchNodeId(const SkipList& /*list*/, const ListEntry& entry)
{
    return {keyOfName(entry.name), [&entry](const ListedTest& test) {
                const std::string_view owner = entry.qualifier;
                const auto cut = std::min(owner.find("::"), owner.size());
                const auto className = owner.substr(std::min(cut + 2, owner.size()));
                return entry.name == test.name && isSameTestFile(owner.substr(0, cut), test.file)
                       && splitClass(className).stem == splitClass(test.className).stem;
            }};
}

constexpr ListRules nodeIdRules{
    .match = matchNodeId, .label = nodeIdOfEntry, .disablesTests = true, .identity = writtenKey};

void readNodeIdEntry(JsonEntry& json)
{
    ListEntry& entry = json.entry;
    const auto cut = json.key.substr(0, json.key.find('[')).rfind("::");
    entry.name = cut == std::string::npos ? "" : json.key.substr(cut + 2);
    entry.qualifier = json.key.substr(0, cut);
    entry.site.kind = "disabled-node-id";
    entry.site.gate = {Effect::Omit, Stage::Collection};
    if (std::string_view reason; json.value && !(*json.value)["reason"].get(reason))
        entry.site.gate.reason = ReasonPattern(reason);
}

void readNodeIdJson(ListFile& file, SkipLists& found)
{
    const auto name = afterLast(file.path(), '/');
    if ((containsCaseBlind(name, "disable") || containsCaseBlind(name, "skip"))
        && contains(file.jsonText(), ".py::")
        && mostMembers(file, [](const JsonMember& one) { return contains(one.key, ".py::"); }))
        readJsonList(file, nodeIdRules, found, readNodeIdEntry);
}

} // namespace

extern const Mechanism nodeIdJsonMechanism{.readList = readNodeIdJson};

} // namespace crosshatch
