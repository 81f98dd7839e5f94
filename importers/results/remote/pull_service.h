#pragma once

#include "importers/results/remote/pull.h"
#include "importers/results/remote/pull_target.h"
#include "models/domain/registry.h"

#include <set>

namespace crosshatch {
namespace remote {

/// A kind of server that `pull` fetches results from.
struct PullService {
    struct Wording {
        /// Inside a sentence, as "GitHub".
        const char* server;
        /// The help of its command, and of that command's target.
        const char* command;
        const char* target;
        /// Its entry in the dialog, and the hint for the target there.
        const char* title;
        const char* hint;
        /// The targets that it takes, for refusing another.
        const char* takes;
        /// Follows "set $VARIABLE" when access is refused.
        const char* access;
    };

    /// Of its command.
    const char* name;
    Wording wording;
    /// Of each list, the first that is set counts, and the very first is told to the user.
    std::vector<std::string_view> urlVariables;
    std::vector<std::string_view> secretVariables;
    const char* defaultUrl = "";
    const char* defaultProject = "";
    /// False if a server holds one project only.
    bool takesProject = true;
    /// The headers that carry the secret. Null for a bearer token.
    std::vector<std::string> (*credentials)(const std::string& secret) = nullptr;
    /// Names nothing if the service does not take the text.
    PullTarget (*parseTarget)(const std::string& text) = nullptr;
    PulledRun (*fetch)(const Pull& pull, const PullTarget& target) = nullptr;
    /// Empty if the server knows none. Null if no such server does.
    std::string (*mergeBaseOf)(const Pull& pull, const std::string& commit) = nullptr;
};

/// GitHub, and then those of the dialects.
const std::vector<const PullService*>& pullServices();
/// Throws an Error if there is none.
const PullService& serviceNamed(std::string_view name);
/// The index of the first service that takes a pasted link.
std::optional<int> serviceOfLink(const std::string& text);

/// `project` counts unless a link names one. Throws an Error that says what the service takes.
PullTarget parsePullTarget(const PullService& service, std::string_view text,
                           std::string_view project = {});

/// The first of the variables that is set, less the line end that a file of secrets leaves.
std::string pullSetting(const std::vector<std::string_view>& variables, const char* otherwise = "");
/// From the environment, else the public server's, if there is one.
std::string serviceUrl(const PullService& service);
/// With the credentials that the environment holds for that service, and for no other.
Endpoint endpointOf(const PullService& service, const std::string& url);

/// The id of the job that made an artifact, or zero if no dialect can tell.
std::int64_t jobOfArtifact(std::string_view name);

} // namespace remote

/// Where a suite's CI keeps its results. It sets all members.
struct Pulling {
    Registered<remote::PullService> services;
    /// The id of the job that made an artifact, or zero if its name does not tell.
    std::int64_t (*jobOfArtifact)(std::string_view name);
    /// Whether an artifact holds nothing that the available ones lack.
    bool (*isRedundant)(const std::string& artifact, const std::set<std::string>& available);
    /// Where else to look when a run has no artifacts on GitHub.
    std::string_view elsewhere;
};

} // namespace crosshatch
