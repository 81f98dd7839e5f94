#pragma once

#include "importers/results/remote/pull.h"

namespace crosshatch::remote {

/// Fills in the run's commit and jobs. Returns the jobs that have finished: by id, when each was
/// created, in seconds since 1970, or zero if the server does not say.
std::map<std::int64_t, std::int64_t> findJobsOfCommit(const Pull& pull, const std::string& commit,
                                                      PulledRun& run);

} // namespace crosshatch::remote
