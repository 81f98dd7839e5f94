#include "importers/dialects/pytest/reading/lists/table_writes.h"

#include "importers/python/values/conditions.h"
#include "importers/python/values/constants.h"
#include "models/domain/python_literals.h"

namespace crosshatch {
namespace {

using python::Expr;

/// Whether two strings that Python joins into one look like two names.
bool lostItsComma(const python::Node& item)
{
    if (item.type != "concatenated_string")
        return false;
    const auto first = python::plainString(item.children.front());
    const auto last = python::plainString(item.children.back());
    return first && last && !first->ends_with('_') && !last->starts_with('_')
           && (last->starts_with("test")
               || item.children.front().line != item.children.back().line);
}

} // namespace

std::optional<TableWrite> tableWriteAt(const python::Spot& spot)
{
    const Expr& expr = spot.expr;
    TableWrite write{.spot = &spot};
    Expr target;
    if (expr.is("assignment") || expr.is("augmented_assignment")) {
        target = expr.child("left");
        write.value = expr.child("right");
    } else if (expr.is("keyword_argument") && spot.within("call")) {
        write.variable = expr.node->textOf("name");
        write.holder = spot.within("call")->expr.child("function").child("object");
        write.value = expr.child("value");
        return write.value ? std::optional(write) : std::nullopt;
    } else if (expr.is("call") && python::lastName(expr.node) == "update") {
        target = expr.child("function").child("object");
        write.value = readCall(expr).arguments.get(0, "");
    }
    for (; target.is("subscript"); target = target.child("value"))
        write.keys.insert(write.keys.begin(), target.child("subscript"));
    if (!write.value || !(target.is("identifier") || target.is("attribute")))
        return std::nullopt;
    write.variable = python::lastName(target.node);
    write.holder = target.child("object");
    return write;
}

std::vector<KeyedValue> keyedValuesOf(const Expr& dict, const Condition& condition)
{
    const Elements pairs = pairsOf(dict);
    std::vector<KeyedValue> values;
    for (const auto& [pair, holds] : pairs.items) {
        KeyedValue keyed{pair.child("key"), pair.child("value"), condition && holds,
                         pair.location()};
        for (const Expr& literal : pairs.literals) {
            if (&literal.module() == &pair.module() && literal.node->begin < pair.node->begin
                && pair.node->begin < literal.node->end())
                keyed.table = literal.location();
        }
        values.push_back(std::move(keyed));
    }
    return values;
}

std::vector<KeyedValue> keyedValuesOf(const TableWrite& write, std::size_t depth)
{
    const Condition reached = reachedWhen(*write.spot);
    if (write.keys.size() == depth)
        return keyedValuesOf(write.value, reached);
    if (write.keys.size() == depth + 1)
        return {{write.keys.back(), write.value, reached, write.spot->expr.location()}};
    return {};
}

SkipList listFor(const ListRules& rules, const TableWrite& write, const Expr& value)
{
    const SourceFile& file = *write.spot->expr.location().file;
    SkipList list{&rules, file.path, file.inRepository, std::string(write.variable),
                  std::string(write.spot->nameOfEnclosing("function_definition"))};
    const Expr meant = resolve(value).expr;
    if (meant && (python::isCollection(*meant.node) || meant.is("dictionary") || meant.is("none")))
        list.collection = meant.location();
    return list;
}

std::vector<ListItem> itemsOf(const Expr& collection)
{
    if (isOmitted(collection))
        return {};
    if (auto single = constantOf(collection))
        return {{std::move(*single), collection.location()}};
    std::vector<ListItem> items;
    for (const Element& item : elementsOf(collection).items)
        items.push_back({constantOf(item.expr).value_or(""), item.expr.location()});
    return items;
}

SkipList namesUnder(const ListRules& rules, const TableWrite& write, const KeyedValue& keyed,
                    const SkipSite& pattern, SkipLists& found)
{
    SkipList list = listFor(rules, write, keyed.value);
    list.key = constantOf(keyed.key).value_or("");
    list.keyed = keyed.location;
    list.table = keyed.table;
    auto items = elementsOf(keyed.value).items;
    if (const Expr bare = resolve(keyed.value).expr; bare && python::isString(*bare.node)) {
        found.faults.push_back({SiteFault::Kind::Malformed, bare.location(),
                                "a string stands in place of a collection, and is taken letter by "
                                "letter; a tuple of one needs its comma"});
        items = {{bare}};
    }
    for (const Element& item : items) {
        ListEntry entry{pattern, constantOf(item.expr).value_or("")};
        if (entry.name.empty())
            continue;
        entry.site.location = item.expr.location();
        entry.site.gate.condition = pattern.gate.condition && keyed.condition && item.condition;
        if (lostItsComma(*item.expr.node))
            found.faults.push_back(
                {SiteFault::Kind::Malformed, entry.site.location,
                 "a comma is lost, so two entries are read as one: " + entry.name});
        list.entries.push_back(std::move(entry));
    }
    return list;
}

} // namespace crosshatch
