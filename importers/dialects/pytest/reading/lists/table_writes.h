#pragma once

#include "importers/python/values/elements.h"
#include "importers/python/walk.h"
#include "models/suite/list_rules.h"

namespace crosshatch {

/// `name = value`, `name[a][b] = value`, `name[a].update(value)`, `f(name=value)` and their like.
struct TableWrite {
    std::string_view variable;
    /// What stands before `.name`, or before the function that is given `name=`.
    python::Expr holder;
    std::vector<python::Expr> keys;
    python::Expr value;
    const python::Spot* spot = nullptr;
};

std::optional<TableWrite> tableWriteAt(const python::Spot& spot);

/// One key of a table that is written to, with what it is given.
struct KeyedValue {
    python::Expr key;
    python::Expr value;
    Condition condition;
    /// The pair or the assignment.
    Location location;
    /// The dict that holds the pair.
    std::optional<Location> table;
};

/// The keys that a write sets at the level `depth` of its table, if it reaches that far.
std::vector<KeyedValue> keyedValuesOf(const TableWrite& write, std::size_t depth = 0);
std::vector<KeyedValue> keyedValuesOf(const python::Expr& dict, const Condition& condition);

/// An empty list of that write, for the collection `value`.
SkipList listFor(const ListRules& rules, const TableWrite& write, const python::Expr& value);

/// The strings or dtypes of a collection, or the single one that stands in its place.
std::vector<ListItem> itemsOf(const python::Expr& collection);

/// The list of names under one key of a table. Each entry's site is a copy of `pattern`.
SkipList namesUnder(const ListRules& rules, const TableWrite& write, const KeyedValue& keyed,
                    const SkipSite& pattern, SkipLists& found);

} // namespace crosshatch
