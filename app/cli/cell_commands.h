#pragma once

#include "app/cli/grammar.h"

namespace crosshatch {

/// `history` and `reproduce`.
void declareCellCommands(const Command& program);

} // namespace crosshatch
