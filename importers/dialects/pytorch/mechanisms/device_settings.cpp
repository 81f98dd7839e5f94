#include "importers/dialects/pytest/reading/decorator_gates.h"
#include "importers/dialects/pytest/reading/lists/list_file.h"
#include "importers/dialects/pytest/reading/mechanism.h"
#include "importers/dialects/pytorch/reading/device_lists.h"
#include "importers/dialects/pytorch/reading/op_decorators.h"
#include "importers/python/lineage.h"
#include "importers/python/values/conditions.h"
#include "importers/python/values/constants.h"
#include "models/domain/text.h"
#include "models/suite/backend.h"
#include "models/suite/test_identity.h"

// The settings of a device's test base, which skip its tests or keep them from being generated.
namespace crosshatch {
namespace {

using python::Expr;

/// "cuda" for `CUDATestBase`.
std::string deviceOfBaseNamed(std::string_view name)
{
    constexpr std::string_view suffix = "TestBase";
    auto device =
        name.ends_with(suffix) ? lowered(name.substr(0, name.size() - suffix.size())) : "";
    return isKnownBackend(device) || device == privateUse ? device : "";
}

std::string deviceOfBase(const Expr& definition)
{
    for (const Expr& ancestor : lineageOf(definition)) {
        const Expr statement = undecorated(ancestor);
        if (const auto own = constantOf(finalValue("device_type", classScope(statement)).expr))
            return *own == "generic_device_type" ? "" : *own;
        for (const auto base : split(statement.node->textOf("superclasses"), "(), .\r\n")) {
            if (auto device = deviceOfBaseNamed(base); !device.empty())
                return device;
        }
    }
    return "";
}

Condition reachOfSetting(const TableWrite& write)
{
    const python::Value holder = resolve(write.holder);
    Expr owner = holder.definition();
    if (const python::Spot* around = write.spot->within("class_definition");
        around && (!write.holder || !holder.parameter.empty()))
        owner = around->expr;
    const auto device = owner.is("class_definition")
                            ? deviceOfBase(owner)
                            : deviceOfBaseNamed(afterLast(holder.name, '.'));
    if (!device.empty())
        return onDevice(device);
    if (owner.is("class_definition") && !contains(owner.node->textOf("superclasses"), "TestBase")
        && !owner.node->textOf("name").ends_with("Base"))
        return Condition::is(fact::templateClass, {std::string(owner.node->textOf("name"))});
    return undecided();
}

struct DeviceSetting {
    std::string_view name;
    const ListRules& rules;
    /// `reach` holds for the tests that the class with the setting runs.
    void (*addEntries)(SkipList& list, const TableWrite& write, const Condition& reach);
};

/// Adds a list for each write to the setting that has entries.
void readDeviceSetting(const DeviceSetting& setting, ListFile& file, SkipLists& found)
{
    if (!contains(file.pythonText(), setting.name))
        return;
    file.forEachWrite([&](const TableWrite& write) {
        // A plain variable of that name takes effect only where it is handed on.
        if (write.variable != setting.name
            || (!write.holder && !write.spot->within("class_definition")
                && !write.spot->expr.is("keyword_argument")))
            return;
        SkipList list = listFor(setting.rules, write, write.value);
        setting.addEntries(list, write, reachOfSetting(write));
        if (!list.entries.empty())
            found.lists.push_back(std::move(list));
    });
}

/// Whether a test was generated for a device, and so has such a base.
bool hasDeviceBase(const ListedTest& test)
{
    return test.generated ? test.generated->deviceGeneric
                          : !splitClass(test.className).device.empty();
}

/// For entries whose conditions say all the rest.
EntryMatch matchDeviceTests(const SkipList& /*list*/, const ListEntry& /*entry*/)
{
    return {keyOfEveryTest(), hasDeviceBase};
}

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

/// Operators, each with more `DecorateInfo`s.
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

constexpr ListRules deviceTestRules{matchDeviceTests};

/// Classes, each with the tests that are not generated.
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

EntryMatch matchOperatorTests(const SkipList& /*list*/, const ListEntry& /*entry*/)
{
    return {keyOfEveryTest(), [](const ListedTest& test) {
                return !factOr(test.facts, fact::op).empty() && hasDeviceBase(test);
            }};
}

constexpr ListRules allowlistRules{matchOperatorTests};

/// Outside it, no operator gets tests.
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

/// A setting of xla's own.
void addUnsupportedDtypes(SkipList& list, const TableWrite& write, const Condition& reach)
{
    // Tests have variables of that name too.
    if (write.spot->within("function_definition")
        || !write.spot->nameOfEnclosing("class_definition").ends_with("TestBase"))
        return;
    for (const ListItem& item : itemsOf(write.value)) {
        list.entries.push_back(
            {{"unsupported-dtype",
              item.location,
              {Effect::Skip, Stage::Collection, reach && Condition::is(fact::dtype, {item.text}),
               ReasonPattern() + ReasonPattern("does not support dtype") + ReasonPattern()}},
             item.text});
    }
}

void readDeviceSettings(ListFile& file, SkipLists& found)
{
    readDeviceSetting({"op_overrides", overrideRules, addOverrides}, file, found);
    readDeviceSetting({"test_exclusions", deviceTestRules, addExclusions}, file, found);
    readDeviceSetting({"op_allowlist", allowlistRules, addAllowlist}, file, found);
    if (contains(file.pythonText(), "TestBase"))
        readDeviceSetting({"unsupported_dtypes", deviceTestRules, addUnsupportedDtypes}, file,
                          found);
}

} // namespace

extern const Mechanism deviceSettingMechanism{.readList = readDeviceSettings};

} // namespace crosshatch
