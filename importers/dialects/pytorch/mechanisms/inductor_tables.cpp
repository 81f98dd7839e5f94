#include "importers/dialects/pytest/reading/lists/list_file.h"
#include "importers/dialects/pytest/reading/mechanism.h"
#include "importers/dialects/pytorch/reading/operator_tables.h"
#include "importers/python/values/constants.h"
#include "models/domain/text.h"

// `inductor_skips[device]` and `inductor_…expected_failures…[device]`.
namespace crosshatch {
namespace {

EntryMatch matchInductorEntry(const SkipList& list, const ListEntry& entry)
{
    return {keyOfOperator(entry.name + entry.qualifier), [&list, &entry](const ListedTest& test) {
                return Operator{entry.name, entry.qualifier}.formatted()
                           == factOr(test.facts, fact::op)
                       && seesTable(list, test);
            }};
}

std::string labelOfInductorEntry(const SkipList& /*list*/, const ListEntry& entry)
{
    return entry.name + (entry.qualifier.empty() ? "" : ".") + entry.qualifier;
}

/// The key is the device. An entry's name, qualifier and items are operator, variant and dtypes.
constexpr ListRules inductorRules{matchInductorEntry, "inductor-table", labelOfInductorEntry};

void readInductorTable(const TableWrite& write, SkipLists& found)
{
    const bool skips = contains(write.variable, "_skips");
    if (!write.variable.starts_with("inductor_")
        || !(skips || contains(write.variable, "expected_failures")))
        return;
    auto devices = keyedValuesOf(write);
    if (write.keys.size() == 2)
        devices = {{write.keys[0], {}, {}, write.spot->expr.location()}};
    for (const KeyedValue& device : devices) {
        SkipList list = listFor(inductorRules, write, device.value);
        list.key = constantOf(device.key).value_or("");
        list.keyed = device.location;
        list.table = device.table;
        for (const KeyedValue& keyed : device.value ? keyedValuesOf(device.value, device.condition)
                                                    : keyedValuesOf(write, 1)) {
            list.entries.push_back(operatorEntry(
                "inductor-table", keyed, skipOrXfail(skips, list.key, ReasonPattern("Skipped!"))));
        }
        found.lists.push_back(std::move(list));
    }
}

void readInductorTables(ListFile& file, SkipLists& found)
{
    const auto text = file.pythonText();
    if (contains(text, "inductor_")
        && (contains(text, "_skips") || contains(text, "expected_failures")))
        file.forEachWrite([&](const TableWrite& write) { readInductorTable(write, found); });
}

} // namespace

extern const Mechanism inductorMechanism{.readList = readInductorTables};

} // namespace crosshatch
