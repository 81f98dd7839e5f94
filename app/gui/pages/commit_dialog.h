#pragma once

#include "models/domain/run.h"
#include "views/dialogs/questions.h"

#include <filesystem>

namespace crosshatch {

/// Asks for the commit that a run tested. With a repository, it lists its branches, tags and log.
void askForRunCommit(QWidget* parent, const RunInfo& run, const std::filesystem::path& repository,
                     const TextChosen& chosen);

} // namespace crosshatch
