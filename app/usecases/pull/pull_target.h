#pragma once

#include "app/usecases/pull/pull_runs.h"

namespace crosshatch {

/// What PullOptions::target names. Either `number` or `revision` is set.
struct PullTarget {
    std::string project;
    /// Of an Actions run or a pull request.
    std::int64_t number = 0;
    std::string revision;
    /// Of the link, if it was one.
    std::string host;
};

/// Throws an Error that says what the service takes.
PullTarget parsePullTarget(const PullOptions& options);

/// Throws if the link is to a GitHub Enterprise server and the API is the public one, which would
/// take the run's id for another's.
void requireGitHubOfLink(const PullTarget& target, const std::string& apiHost);

/// The service that suits a pasted link, if it is one to a run, a pull request or a commit.
std::optional<PullService> serviceOfLink(const std::string& text);

} // namespace crosshatch
