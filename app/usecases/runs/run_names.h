#pragma once

#include "models/domain/run.h"

#include <filesystem>

namespace crosshatch {

/// The same text for the same files, however they were named.
std::string sourceOf(const std::vector<std::filesystem::path>& paths);

/// The name of the file or folder, with its parent's or a number if a run has that name.
std::string unusedRunName(const std::vector<RunInfo>& runs, const std::filesystem::path& path);

/// The name itself, or with a number if a run has it.
std::string unusedName(const std::vector<RunInfo>& runs, const std::string& name);

} // namespace crosshatch
