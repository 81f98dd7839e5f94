#pragma once

#include "models/domain/run.h"

#include <filesystem>

namespace crosshatch {

/// The run's commit, or nothing for the working tree. That is better if the recorder gave the
/// commit, and the repository lacks it or the tests ran with changes that are still there.
std::string revisionThatRan(const std::filesystem::path& repository, const Run& run);

} // namespace crosshatch
