#pragma once

#include "importers/results/remote/address.h"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace crosshatch::remote {

/// What a user asks to pull. It names nothing unless `number` or `revision` is set.
struct PullTarget {
    std::string project;
    /// Of an Actions run or a pull request.
    std::int64_t number = 0;
    std::string revision;
    /// Of the link, if it was one.
    std::string host;
    bool isRun = false;

    explicit operator bool() const { return number != 0 || !revision.empty(); }
};

bool looksLikeCommitId(std::string_view text);
/// "owner/repository".
bool isProjectName(std::string_view text);

/// A link as people paste it, with or without its scheme.
std::optional<Address> parsePastedLink(const std::string& text);
/// The run, pull request or commit of a link that is shaped as those of GitHub's pages and API.
PullTarget targetOfLink(const std::string& text);

/// Throws if the link is to a GitHub Enterprise server and the API is the public one, which would
/// take the run's id for another's.
void requireGitHubOfLink(const PullTarget& target, const std::string& apiHost);

} // namespace crosshatch::remote
