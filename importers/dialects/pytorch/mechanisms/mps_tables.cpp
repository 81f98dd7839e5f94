#include "importers/dialects/pytest/reading/lists/list_file.h"
#include "importers/dialects/pytest/reading/mechanism.h"
#include "importers/dialects/pytorch/reading/op_decorators.h"
#include "importers/dialects/pytorch/reading/operator_tables.h"
#include "importers/python/values/conditions.h"
#include "models/domain/text.h"

// The `*XFAILLIST*` and `*SKIPLIST*` of the MPS tests, and the modifiers that apply them.
namespace crosshatch {
namespace {

using python::Expr;

/// Whether an MPS key, in which nothing parts name and variant, is the test's operator.
bool isJoinedName(const std::string& key, const ListedTest& test)
{
    if (test.facts.contains(fact::opName))
        return key
               == std::string(factOr(test.facts, fact::opName))
                      .append(factOr(test.facts, fact::opVariant));
    const auto flat = replaced(key, '.', '_');
    const auto op = factOr(test.facts, fact::op);
    const auto at = static_cast<std::size_t>(std::ranges::mismatch(flat, op).in2 - op.begin());
    return flat == op
           || (at + 1 < op.size() && op[at] == '_' && flat.substr(at) == op.substr(at + 1));
}

bool usesMpsTable(const SkipList& list, const ListedTest& test)
{
    if (list.function.empty())
        return seesTable(list, test);
    return test.generated
           && std::ranges::count(test.generated->function->operatorModifiers, list.function) > 0;
}

EntryMatch matchMpsEntry(const SkipList& list, const ListEntry& entry)
{
    return {keyOfOperator(entry.name + entry.qualifier), [&list, &entry](const ListedTest& test) {
                return isJoinedName(entry.name, test) && usesMpsTable(list, test);
            }};
}

EntryMatch matchAllButSpared(const SkipList& list, const ListEntry& entry)
{
    return {keyOfEveryTest(), [&list, &entry](const ListedTest& test) {
                const auto spares = [&](const ListItem& item) {
                    return isJoinedName(item.text, test);
                };
                return usesMpsTable(list, test) && std::ranges::none_of(entry.items, spares);
            }};
}

/// An entry's name is operator and variant in one word, and its items are dtypes.
constexpr ListRules mpsTableRules{matchMpsEntry, "mps-table"};
/// An entry has no name, and its items are the operators that it spares.
constexpr ListRules mpsModifierRules{
    .match = matchAllButSpared, .identity = nullptr, .form = EntryForm::Logic};

bool isAboutMps(const python::Spot& spot)
{
    return contains(spot.expr.module().file->path, "mps")
           || contains(spot.nameOfEnclosing("function_definition"), "mps")
           || containsCaseBlind(spot.nameOfEnclosing("class_definition"), "mps");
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
    SkipList list = listFor(mpsTableRules, write, write.keys.empty() ? write.value : Expr{});
    for (KeyedValue& keyed : values) {
        // The whole module is under `if torch.backends.mps.is_available()`.
        if (keyed.condition.evaluate({{fact::machine, "mps"}}) == Truth::Yes)
            keyed.condition = {};
        list.entries.push_back(operatorEntry("mps-table", keyed, gate));
    }
    found.lists.push_back(std::move(list));
}

/// A `DecorateInfo` that a modifier adds to every operator, or to all outside some set.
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
    SkipList list = listFor(mpsModifierRules, {.spot = &spot}, {});
    for (SkipSite& site : sitesOfOpDecorator({spot.expr, applies}))
        list.entries.push_back({std::move(site), "", "", std::nullopt, spared});
    found.lists.push_back(std::move(list));
}

void readMpsTables(ListFile& file, SkipLists& found)
{
    const auto text = file.pythonText();
    if (!contains(text, "XFAILLIST") && !contains(text, "KIPLIST")
        && !contains(text, "ps_modifier"))
        return;
    file.forEachSpot([&](const python::Spot& spot) {
        readMpsRule(spot, found);
        if (const auto write = tableWriteAt(spot))
            readMpsTable(*write, found);
    });
}

} // namespace

extern const Mechanism mpsMechanism{.readList = readMpsTables};

} // namespace crosshatch
