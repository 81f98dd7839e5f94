#pragma once

#include "models/domain/run.h"

namespace crosshatch {

/// The base's column that a column of the head is compared with: its namesake, else the one that
/// holds the same sibling. With `py312.xml` lost, the head's `cpu` is the base's `cpu/py311`. Null
/// if there is none.
const Column* counterpartIn(const Run& base, const Run& head, const std::string& column);

} // namespace crosshatch
