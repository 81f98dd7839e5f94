#pragma once

#include "app/cli/grammar.h"

namespace crosshatch {

// Each adds a family of commands to the program, in the order of its help.

void declareWindowCommands(const Command& program);
void declareRunCommands(const Command& program);
void declareMatrixCommands(const Command& program);
void declareDiffCommands(const Command& program);
void declareSourceCommands(const Command& program);
void declarePatchCommands(const Command& program);
void declareNoteCommands(const Command& program);
void declareQueryCommands(const Command& program);
void declareStoreCommands(const Command& program);

} // namespace crosshatch
