#include "importers/skips/lists/device_settings.h"

#include "importers/skips/mechanisms/decorate_info.h"
#include "importers/skips/mechanisms/decorators.h"
#include "importers/skips/mechanisms/torch_decorators.h"
#include "importers/skips/python/lineage.h"
#include "importers/skips/values/conditions.h"
#include "models/domain/backend.h"
#include "models/domain/text.h"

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

/// Which tests the class that is given the setting runs.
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
            site.kind = "op-override";
            list.entries.push_back({std::move(site), *name, "", keyed.value.location()});
        }
    }
}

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

void addUnsupportedDtypes(SkipList& list, const TableWrite& write, const Condition& reach)
{
    for (const ListItem& item : itemsOf(write.value)) {
        list.entries.push_back(
            {{"unsupported-dtype",
              item.location,
              {Effect::Skip, Stage::Collection, reach && Condition::is(fact::dtype, {item.text}),
               ReasonPattern() + ReasonPattern("does not support dtype") + ReasonPattern()}},
             item.text});
    }
}

} // namespace

void readDeviceSetting(const TableWrite& write, SkipLists& found)
{
    const auto name = write.variable;
    const bool isOfBase = !write.spot->within("function_definition")
                          && write.spot->nameOfEnclosing("class_definition").ends_with("TestBase");
    const auto add = name == "op_overrides"                     ? addOverrides
                     : name == "test_exclusions"                ? addExclusions
                     : name == "op_allowlist"                   ? addAllowlist
                     : name == "unsupported_dtypes" && isOfBase ? addUnsupportedDtypes
                                                                : nullptr;
    // A plain variable of that name takes effect only where it is handed on.
    const bool isPlainVariable = !write.holder && !write.spot->within("class_definition")
                                 && !write.spot->expr.is("keyword_argument");
    if (!add || isPlainVariable)
        return;
    SkipList list =
        listFor(name == "op_overrides" ? ListStyle::OpOverrides : ListStyle::DeviceSetting, write,
                write.value);
    add(list, write, reachOfSetting(write));
    if (!list.entries.empty())
        found.lists.push_back(std::move(list));
}

} // namespace crosshatch
