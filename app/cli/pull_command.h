#pragma once

#include "app/cli/grammar.h"

namespace crosshatch {

void declarePullCommands(const Command& program);

} // namespace crosshatch
