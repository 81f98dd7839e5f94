#pragma once

#include "importers/dialects/pytest/writing/decorator_lines.h"

namespace crosshatch {

/// False if no `decorateIf` can single the target out.
bool addDecorateIf(DecoratorLines& lines, const Target& target);

} // namespace crosshatch
