#include "importers/dialects/pytest/reading/mechanism.h"
#include "importers/dialects/pytorch/reading/device_lists.h"
#include "importers/dialects/pytorch/reading/test_keys.h"
#include "importers/python/values/conditions.h"

// PyTorch's list of the tests that an issue disables.
namespace crosshatch {
namespace {

/// An entry's items are its platforms.
constexpr ListRules disabledRules{.match = matchTestKey,
                                  .name = "disabled-json",
                                  .disablesTests = true,
                                  .identity = writtenKey,
                                  .review = reviewTestKeys};

/// Nothing for a tag that PyTorch does not know.
std::optional<Condition> onPlatform(const std::string& tag)
{
    if (tag == "rocm" || tag == "xpu")
        return Condition::is(fact::machine, {tag});
    if (tag == "dynamo" || tag == "dynamo_wrapped" || tag == "inductor")
        return tag == "inductor" ? Condition::is(fact::mode, {tag}) : underDynamo();
    for (const char* known : {"mac", "macos", "win", "windows", "linux", "asan", "slow"}) {
        if (tag == known)
            return undecided();
    }
    return std::nullopt;
}

Condition onPlatforms(JsonEntry& json)
{
    std::optional<Condition> any;
    for (const ListItem& tag : json.entry.items) {
        if (auto known = onPlatform(tag.text))
            any = any ? std::move(*any) || std::move(*known) : std::move(*known);
        else
            json.fault("the platform \"" + tag.text
                       + "\" is unknown and is dropped; with none left, all are meant");
    }
    return any.value_or(Condition());
}

void readDisabledEntry(JsonEntry& json)
{
    SkipSite& site = json.entry.site;
    site.kind = {"disabled-json", {SiteTrait::InCopiedList}};
    site.gate = {Effect::Skip, Stage::SetUp, undecided()};
    readTestKey(json, json.key.find(' '));
    if (!readNoteAndTags(json))
        return;
    site.gate.condition = onPlatforms(json);
    site.gate.reason =
        ReasonPattern("Test is disabled because an issue exists disabling it: " + json.entry.note)
        + ReasonPattern();
}

void readDisabledJson(ListFile& file, SkipLists& found)
{
    if (listsDisabledTests(file) && !isAscendsList(file))
        readJsonList(file, disabledRules, found, readDisabledEntry);
}

} // namespace

extern const Mechanism disabledJsonMechanism{.readList = readDisabledJson};

} // namespace crosshatch
