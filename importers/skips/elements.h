#pragma once

#include "importers/skips/flow.h"

namespace crosshatch {

/// The items of a list, tuple or set, however it was put together.
struct Elements {
    std::vector<Element> items;
    /// The literals that are in it unconditionally, in order.
    std::vector<python::Expr> literals;
    /// Parts that are collections too, but whose items are not in the sources.
    std::vector<python::Expr> unread;
    bool mayHoldMore = false;

    bool isComplete() const { return unread.empty() && !mayHoldMore; }
};

Elements elementsOf(const python::Expr& collection);

/// The same for a dict, whose items are its `key: value` nodes.
Elements pairsOf(const python::Expr& dict);

} // namespace crosshatch
