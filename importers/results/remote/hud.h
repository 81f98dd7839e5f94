#pragma once

#include "importers/results/remote/pull.h"

namespace crosshatch::remote {

/// The latest commit of a pull request.
std::string hudHeadOf(const Pull& pull, std::int64_t pullRequest);

/// Empty if the HUD knows none.
std::string hudMergeBaseOf(const Pull& pull, const std::string& commit);

/// For each job the best that the HUD has: its reports, else its tests' statuses, else the one
/// line that it failed with. `revision` is a commit's id, whole or short, or a branch.
void pullHudCommit(const Pull& pull, const std::string& revision, PulledRun& run);

} // namespace crosshatch::remote
