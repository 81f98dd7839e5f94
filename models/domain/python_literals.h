#pragma once

#include "models/domain/python_node.h"

#include <optional>

namespace crosshatch::python {

/// A stretch of a string literal: text with its escapes decoded, or an f-string's `{...}`.
struct StringPart {
    std::string text;
    const Node* interpolation = nullptr;
};

bool isString(const Node& node);
std::vector<StringPart> stringParts(const Node& string);
/// Nothing for an f-string with interpolations, or for what is no string.
std::optional<std::string> plainString(const Node& node);

} // namespace crosshatch::python
