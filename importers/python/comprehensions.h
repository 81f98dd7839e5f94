#pragma once

#include "models/domain/source_file.h"

namespace crosshatch::python {

/// Whether `item` is one of the items in `[body for name in (a, b)]`, with no other loop.
bool isItemOfComprehension(const Location& item, const Location& body);

} // namespace crosshatch::python
