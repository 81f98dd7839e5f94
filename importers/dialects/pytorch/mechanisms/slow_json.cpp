#include "importers/dialects/pytest/reading/mechanism.h"
#include "importers/dialects/pytorch/reading/test_keys.h"
#include "importers/python/values/conditions.h"
#include "models/domain/text.h"

// PyTorch's list of slow tests, with their seconds.
namespace crosshatch {
namespace {

/// PyTorch looks at it before the list of disabled tests.
constexpr ListRules slowRules{.match = matchTestKey, .actsFirst = true, .identity = writtenKey};

void readSlowEntry(JsonEntry& json)
{
    readTestKey(json, json.key.find(' '));
    json.entry.site.kind = {"slow-json", {SiteTrait::InCopiedList}};
    json.entry.site.gate = {
        Effect::Skip, Stage::SetUp, undecided(),
        ReasonPattern("test is slow; run with PYTORCH_TEST_WITH_SLOW to enable test")};
}

void readSlowJson(ListFile& file, SkipLists& found)
{
    if (containsCaseBlind(afterLast(file.path(), '/'), "slow") && isKeyedByTests(file)
        && !listsDisabledTests(file))
        readJsonList(file, slowRules, found, readSlowEntry);
}

} // namespace

extern const Mechanism slowJsonMechanism{.readList = readSlowJson};

} // namespace crosshatch
