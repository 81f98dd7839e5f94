#pragma once

#include "importers/python/values/flow.h"

#include <optional>

namespace crosshatch {

/// The items of a list, tuple or set, however it was put together.
struct Elements {
    std::vector<Element> items;
    /// The literals that are in it unconditionally, in order.
    std::vector<python::Expr> literals;
    /// Parts that are collections too, but whose items are not in the sources.
    std::vector<python::Expr> unread;
    bool mayHoldMore = false;
    /// What a comprehension makes of each item that is not in the sources, its variables unknown.
    std::vector<python::Expr> patterns;

    bool isComplete() const { return unread.empty() && !mayHoldMore; }
};

Elements elementsOf(const python::Expr& collection);

/// Binds the names of `a` or `a, (b, c)` in a loop to an item, or to its parts.
void bindPattern(const python::Node* pattern, const python::Expr& value, python::Scope& scope);

/// The items of a dict, which are its `key: value` nodes.
Elements pairsOf(const python::Expr& dict);

/// The items of `range()`, `zip()`, `enumerate()`, `map()`, `itertools.product()` and a string's
/// `split()`. Nothing for other calls, or if their arguments cannot be read in full.
std::optional<std::vector<Element>> itemsOfIterator(const python::Expr& expr,
                                                    const python::Call& call);

/// The collection of collections that `sum()`, `reduce()` or `chain.from_iterable()` joins; an
/// empty Expr for other calls.
python::Expr flattenedBy(const python::Call& call);

} // namespace crosshatch
