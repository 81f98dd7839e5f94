#include "importers/dialects/pytorch/reading/device_settings.h"

#include "importers/dialects/pytorch/reading/device_lists.h"
#include "importers/dialects/pytorch/reading/devices.h"
#include "importers/python/lineage.h"
#include "importers/python/values/conditions.h"
#include "models/domain/text.h"
#include "models/suite/backend.h"
#include "models/suite/test_identity.h"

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

} // namespace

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

bool hasDeviceBase(const ListedTest& test)
{
    return test.generated ? test.generated->deviceGeneric
                          : !splitClass(test.className).device.empty();
}

EntryMatch matchDeviceTests(const SkipList& /*list*/, const ListEntry& /*entry*/)
{
    return {keyOfEveryTest(), hasDeviceBase};
}

} // namespace crosshatch
