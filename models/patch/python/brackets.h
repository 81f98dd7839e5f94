#pragma once

#include "models/patch/python/syntax_trees.h"

namespace crosshatch {

/// The punctuation of a list, tuple, set, dict or argument list, which syntax nodes leave out.
struct Brackets {
    struct Item {
        const python::Node* node = nullptr;
        /// With any parentheses that only group it.
        std::uint32_t begin = 0;
        std::uint32_t end = 0;
        std::optional<std::uint32_t> comma;

        std::uint32_t endWithComma() const { return comma ? *comma + 1 : end; }
    };

    Brackets(const python::Node& collection, std::string_view fileText);

    bool isTuple = false;
    std::uint32_t opener = 0;
    std::uint32_t closer = 0;
    std::vector<Item> items;
};

bool hasBrackets(const python::Node& node);
/// Whether items can be appended to it: it has brackets, or is `None`, `set()` or `tuple()`.
bool takesItems(const python::Node& node);

} // namespace crosshatch
