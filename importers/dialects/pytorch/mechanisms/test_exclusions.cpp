#include "importers/dialects/pytest/reading/mechanism.h"
#include "importers/dialects/pytorch/reading/device_settings.h"
#include "importers/python/values/conditions.h"

// A device's `test_exclusions`: classes, each with the tests that are not generated.
namespace crosshatch {
namespace {

constexpr ListRules exclusionRules{matchDeviceTests};

void addExclusions(SkipList& list, const TableWrite& write, const Condition& reach)
{
    for (const KeyedValue& keyed : keyedValuesOf(write)) {
        const auto className = constantOf(keyed.key).value_or("");
        for (const ListItem& item : itemsOf(keyed.value)) {
            const Condition named =
                item.text == "*" ? Condition() : Condition::is(fact::function, {item.text});
            list.entries.push_back({{"test_exclusions",
                                     item.location,
                                     {Effect::Omit, Stage::Collection,
                                      reach && keyed.condition && named
                                          && Condition::is(fact::templateClass, {className})}},
                                    item.text,
                                    className});
        }
    }
}

void readExclusions(ListFile& file, SkipLists& found)
{
    readDeviceSetting({"test_exclusions", exclusionRules, addExclusions}, file, found);
}

} // namespace

extern const Mechanism exclusionMechanism{.readList = readExclusions};

} // namespace crosshatch
