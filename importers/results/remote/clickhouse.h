#pragma once

#include "importers/results/remote/pull.h"

namespace crosshatch::remote {

/// A commit's rows from a server with the HUD's tables, a file for each job. `commit` may be the
/// start of an id.
void pullClickHouseCommit(const Pull& pull, const std::string& commit, PulledRun& run);

/// Empty if the server knows none.
std::string clickHouseMergeBaseOf(const Pull& pull, const std::string& commit);

} // namespace crosshatch::remote
