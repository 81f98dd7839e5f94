#pragma once

#include "app/cli/grammar.h"

namespace crosshatch {

// Each adds the commands of one file to the program. command_line.cpp lists them.

void declareWindowCommands(const Command& program);
void declareRunCommands(const Command& program);
void declareRunEditCommands(const Command& program);
void declareProjectCommands(const Command& program);
void declareMatrixCommand(const Command& program);
void declareReportCommands(const Command& program);
void declareCellCommands(const Command& program);
void declareWhyCommand(const Command& program);
void declareSkipsCommand(const Command& program);
void declareLintCommand(const Command& program);
void declarePatchCommand(const Command& program);
void declareTrialCommands(const Command& program);
void declareRecorderCommand(const Command& program);
void declareNoteCommands(const Command& program);
void declareQueryCommands(const Command& program);
void declarePullCommands(const Command& program);
void declareStoreCommands(const Command& program);

} // namespace crosshatch
