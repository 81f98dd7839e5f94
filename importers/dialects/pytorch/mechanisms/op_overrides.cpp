#include "importers/dialects/pytest/reading/decorator_gates.h"
#include "importers/dialects/pytest/reading/mechanism.h"
#include "importers/dialects/pytorch/reading/device_settings.h"
#include "importers/dialects/pytorch/reading/op_decorators.h"
#include "importers/python/values/conditions.h"

// A device's `op_overrides`: operators, each with more `DecorateInfo`s.
namespace crosshatch {
namespace {

constexpr SiteKind overrideKind("op-override",
                                {SiteTrait::ForOperator, SiteTrait::NamesTest, SiteTrait::Refines});

EntryMatch matchOverride(const SkipList& /*list*/, const ListEntry& entry)
{
    return {keyOfOperator(entry.name), [&entry](const ListedTest& test) {
                return Operator{entry.name}.formatted() == factOr(test.facts, fact::op);
            }};
}

/// Each `DecorateInfo` is an entry, under its operator's full name.
constexpr ListRules overrideRules{.match = matchOverride, .identity = nullptr};

void addOverrides(SkipList& list, const TableWrite& write, const Condition& reach)
{
    for (const KeyedValue& keyed : keyedValuesOf(write)) {
        const auto name = constantOf(keyed.key);
        SkipSites sites;
        for (const Element& item : name ? elementsOf(keyed.value).items : Elements().items)
            append(sites, sitesOfOpDecorator(
                              {item.expr, reach && keyed.condition && item.condition}, false));
        putOutermostFirst(sites);
        for (SkipSite& site : sites) {
            site.kind = overrideKind;
            list.entries.push_back({std::move(site), *name, "", keyed.value.location()});
        }
    }
}

void readOverrides(ListFile& file, SkipLists& found)
{
    readDeviceSetting({"op_overrides", overrideRules, addOverrides}, file, found);
}

} // namespace

extern const Mechanism opOverrideMechanism{.readList = readOverrides};

} // namespace crosshatch
