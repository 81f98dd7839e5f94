#pragma once

#include "models/domain/python_node.h"

namespace crosshatch::python {

struct Syntax {
    Node root;
    /// Some of the text is no Python that the grammar knows, and was left out.
    bool partial = false;
};

/// The nodes point into `text`.
Syntax parse(std::string_view text);
/// The same, but bodies of functions that say nothing of skips are deferred.
Syntax parseLazily(std::string_view text);

} // namespace crosshatch::python
