#pragma once

#include "app/cli/grammar.h"

namespace crosshatch {

void declareSkipsCommand(const Command& program);
void declareLintCommand(const Command& program);

} // namespace crosshatch
