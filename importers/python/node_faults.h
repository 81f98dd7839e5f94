#pragma once

#include "models/domain/python_node.h"

namespace crosshatch::python {

/// What Python refuses in a node that the grammar accepts, or null. `path` leads from the module
/// down to the node, and `file` is the whole text.
const char* faultOfNode(const std::vector<const Node*>& path, std::string_view file);

} // namespace crosshatch::python
