#pragma once

#include "importers/results/remote/pull.h"

namespace crosshatch::remote {

/// The artifacts of a GitHub Actions run, from all of its attempts.
void pullActionsRun(const Pull& pull, std::int64_t runId, PulledRun& run);

} // namespace crosshatch::remote
