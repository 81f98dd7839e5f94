#pragma once

#include "importers/results/remote/pull_target.h"

namespace crosshatch::remote {

/// Throws if the link is to a GitHub Enterprise server and the API is the public one, which would
/// take the run's id for another's.
void requireGitHubOfLink(const PullTarget& target, const std::string& apiHost);

/// The id of the job that made it, or zero if no dialect can tell.
std::int64_t jobOfArtifact(std::string_view name);

} // namespace crosshatch::remote
