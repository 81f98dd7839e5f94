#include "importers/dialects/pytest/reading/mechanism.h"
#include "importers/dialects/pytorch/reading/device_settings.h"
#include "importers/python/values/conditions.h"
#include "models/domain/text.h"

// A device's `op_allowlist`, outside which no operator gets tests.
namespace crosshatch {
namespace {

EntryMatch matchOperatorTests(const SkipList& /*list*/, const ListEntry& /*entry*/)
{
    return {keyOfEveryTest(), [](const ListedTest& test) {
                return !factOr(test.facts, fact::op).empty() && hasDeviceBase(test);
            }};
}

constexpr ListRules allowlistRules{matchOperatorTests};

void addAllowlist(SkipList& list, const TableWrite& write, const Condition& reach)
{
    const Elements elements = elementsOf(write.value);
    std::vector<std::string> allowed;
    for (const ListItem& item : itemsOf(write.value))
        allowed.push_back(replaced(item.text, '.', '_'));
    if (allowed.empty())
        return;
    list.entries.push_back({{"op_allowlist",
                             write.spot->expr.location(),
                             {Effect::Omit, Stage::Collection,
                              reach && !Condition::is(fact::op, std::move(allowed))
                                  && (elements.isComplete() ? Condition() : undecided())}},
                            "other operators"});
}

void readAllowlist(ListFile& file, SkipLists& found)
{
    readDeviceSetting({"op_allowlist", allowlistRules, addAllowlist}, file, found);
}

} // namespace

extern const Mechanism allowlistMechanism{.readList = readAllowlist};

} // namespace crosshatch
