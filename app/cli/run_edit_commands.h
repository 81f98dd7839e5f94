#pragma once

#include "app/cli/grammar.h"

namespace crosshatch {

void declareRunEditCommands(const Command& program);

} // namespace crosshatch
