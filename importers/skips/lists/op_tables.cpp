#include "importers/skips/lists/op_tables.h"

#include "importers/skips/mechanisms/decorate_info.h"
#include "importers/skips/values/conditions.h"
#include "models/domain/text.h"

namespace crosshatch {
namespace {

using python::Expr;

ListEntry operatorEntry(std::string_view kind, const KeyedValue& keyed, Gate gate)
{
    gate.condition =
        std::move(gate.condition) && keyed.condition && onDeviceAndDtypes({}, keyed.value);
    ListEntry entry{{kind, keyed.location, std::move(gate)}};
    if (const auto parts = itemsOf(keyed.key); !parts.empty()) {
        entry.name = parts[0].text;
        entry.qualifier = parts.size() > 1 ? parts[1].text : "";
    }
    if (keyed.value)
        entry.value = keyed.value.location();
    entry.items = itemsOf(keyed.value);
    return entry;
}

Gate skipOrXfail(bool skips, const std::string& device, ReasonPattern reason)
{
    return {skips ? Effect::Skip : Effect::XFail, Stage::FunctionMark,
            device.empty() ? undecided() : Condition::is(fact::device, {device}),
            skips ? std::move(reason) : ReasonPattern()};
}

bool isAboutMps(const python::Spot& spot)
{
    return contains(spot.expr.module().file->path, "mps")
           || contains(spot.nameOfEnclosing("function_definition"), "mps")
           || containsCaseBlind(spot.nameOfEnclosing("class_definition"), "mps");
}

} // namespace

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
        SkipList list = listFor(ListStyle::InductorDict, write, device.value);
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

void readMpsTable(const TableWrite& write, SkipLists& found)
{
    const bool skips = contains(write.variable, "SKIPLIST");
    if (!(skips || contains(write.variable, "XFAILLIST")) || !isAboutMps(*write.spot)
        || write.value.is("identifier"))
        return;
    Gate gate = skipOrXfail(skips, "mps", {});
    // These depend on the version of macOS, or on an argument of the modifier.
    if (contains(write.variable, "MACOS") || write.variable.ends_with("_SPARSE"))
        gate.condition = gate.condition && undecided();
    auto values = keyedValuesOf(write);
    if (write.keys.empty() && !write.value.is("dictionary") && values.empty()) {
        for (const Element& item : elementsOf(write.value).items)
            values.push_back({item.expr, {}, item.condition, item.expr.location()});
    }
    SkipList list = listFor(ListStyle::MpsDict, write, write.keys.empty() ? write.value : Expr{});
    for (KeyedValue& keyed : values) {
        // The whole module is under `if torch.backends.mps.is_available()`.
        if (keyed.condition.evaluate({{fact::machine, "mps"}}) == Truth::Yes)
            keyed.condition = {};
        list.entries.push_back(operatorEntry("mps-table", keyed, gate));
    }
    found.lists.push_back(std::move(list));
}

void readMpsRule(const python::Spot& spot, SkipLists& found)
{
    const auto modifier = spot.nameOfEnclosing("function_definition");
    if (!spot.expr.is("call") || python::lastName(spot.expr.node) != "DecorateInfo"
        || !modifier.ends_with("modifier") || !isAboutMps(spot))
        return;
    Condition applies = Condition::is(fact::device, {"mps"});
    std::vector<ListItem> spared;
    const python::Spot* branch = spot.within("if_statement");
    if (branch && branch->nameOfEnclosing("function_definition") == modifier) {
        const Expr test = branch->expr.child("condition");
        // Where a table decides, its entry is the site.
        if (contains(test.node->text, "LIST") || contains(test.node->text, "list"))
            return;
        if (test.is("comparison_operator") && contains(test.node->text, " not in "))
            spared = itemsOf(test.at(test.node->children.back()));
        if (spared.empty())
            applies = applies && undecided();
    }
    SkipList list = listFor(ListStyle::MpsRule, {.spot = &spot}, {});
    for (SkipSite& site : sitesOfOpDecorator({spot.expr, applies}))
        list.entries.push_back({std::move(site), "", "", std::nullopt, spared});
    found.lists.push_back(std::move(list));
}

} // namespace crosshatch
