#include "importers/dialects/pytest/reading/lists/name_lists.h"

#include "importers/python/values/conditions.h"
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
