#pragma once

#include "models/domain/module_outline.h"
#include "models/patch/python/syntax_trees.h"

namespace crosshatch {

/// What the code gives as `device=` or to `.to()`, in order.
std::vector<const python::Node*> devicesNamedIn(const python::Node& code);

/// The expression that a module uses most for the device under test, of those that are valid at
/// its top level before `at`: `device_type`, `harness.BACKEND`, `get_device()`. Empty if none is.
std::string deviceOfModule(const ModuleOutline& module, std::uint32_t at, SyntaxTrees& syntax);

/// What was last assigned to a top-level variable; empty if it is imported.
std::string_view assignedValue(const python::Node& root, std::string_view variable);

} // namespace crosshatch
