#pragma once

#include "importers/results/jobs/ci_jobs.h"
#include "importers/results/json/json.h"

namespace crosshatch {

/// "trunk / linux-cuda / test (default, 1, 5, linux.gpu, unstable)". Nothing unless the name ends
/// in a list of settings.
std::optional<JobName> parseTestJobName(std::string_view name);

/// For a job known only by BUILD_ENVIRONMENT and TEST_CONFIG. Empty without a build.
std::string jobNameOfEnvironment(const std::string& build, const std::string& config);

JobColumn columnOfTestJob(const JobName& job);

/// The HUD calls a keep-going job a failure from its first failed test on. Only the lack of a
/// duration shows that it still runs.
bool isFailingButRunning(const Json& job);

} // namespace crosshatch
