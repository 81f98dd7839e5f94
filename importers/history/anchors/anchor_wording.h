#pragma once

#include "importers/history/anchors/anchors.h"
#include "models/domain/python_node.h"

namespace crosshatch {

/// Sorts the words of an expression into the meaning, subject, devices and reason of an anchor.
void addWording(Anchor& anchor, const python::Node& expression);

/// A key or a name without its quotes; the parts of a tuple are joined by slashes.
std::string keyWording(const python::Node& key);

} // namespace crosshatch
