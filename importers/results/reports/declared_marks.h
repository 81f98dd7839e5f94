#pragma once

#include "models/domain/own_mark.h"

namespace crosshatch {

/// The table `[marks]` of a crosshatch.toml. Throws an Error that starts with the path and the
/// line.
OwnMarks declaredMarksIn(const SourceFile& configuration);

} // namespace crosshatch
