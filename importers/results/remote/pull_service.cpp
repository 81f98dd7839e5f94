#include "importers/results/remote/pull_service.h"

#include "models/domain/text.h"
#include "models/suite/first_answer.h"

#include <algorithm>
#include <cstdlib>

namespace crosshatch::remote {

extern const PullService gitHubService;

const std::vector<const PullService*>& pullServices()
{
    static const auto all = [] {
        std::vector services{&gitHubService};
        for (const Pulling* pulling : partsOfDialects<&Dialect::pulling>()) {
            for (const PullService& service : pulling->services)
                services.push_back(&service);
        }
        return services;
    }();
    return all;
}

const PullService& serviceNamed(std::string_view name)
{
    const auto found = std::ranges::find(pullServices(), name, &PullService::name);
    if (found == pullServices().end())
        throw Error(std::string(name), "no such service");
    return **found;
}

std::optional<int> serviceOfLink(const std::string& text)
{
    const auto& all = pullServices();
    const auto found = std::ranges::find_if(all, [&](const PullService* service) {
        return !service->parseTarget(std::string(trimmed(text))).host.empty();
    });
    return found == all.end() ? std::nullopt : std::optional(static_cast<int>(found - all.begin()));
}

PullTarget parsePullTarget(const PullService& service, std::string_view text,
                           std::string_view project)
{
    PullTarget target = service.parseTarget(std::string(trimmed(text)));
    if (!target)
        throw Error("`pull " + std::string(service.name) + "` takes " + service.wording.takes);
    if (target.project.empty())
        target.project = trimmed(project).empty() ? service.defaultProject : trimmed(project);
    if (target.project.empty())
        throw Error("name the run's repository with --project OWNER/NAME, or give the run's link");
    if (!isProjectName(target.project))
        throw Error(target.project, "not a repository's name, which is OWNER/NAME");
    return target;
}

std::string pullSetting(const std::vector<std::string_view>& variables, const char* otherwise)
{
    for (const auto variable : variables) {
        const char* value = std::getenv(std::string(variable).c_str());
        const auto text = trimmed(value ? value : "");
        if (std::ranges::any_of(text, [](unsigned char c) { return c < ' '; }))
            throw Error("$" + std::string(variable), "holds a line break or a control character");
        if (!text.empty())
            return std::string(text);
    }
    return otherwise;
}

std::string serviceUrl(const PullService& service)
{
    return pullSetting(service.urlVariables, service.defaultUrl);
}

Endpoint endpointOf(const PullService& service, const std::string& url)
{
    Endpoint endpoint{url.empty() ? serviceUrl(service) : std::string(trimmed(url))};
    if (endpoint.url.empty())
        throw Error("name the " + std::string(service.wording.server) + " server with --url or $"
                    + std::string(service.urlVariables.front()));
    endpoint.secret = pullSetting(service.secretVariables);
    if (service.credentials)
        endpoint.privateHeaders = service.credentials(endpoint.secret);
    else if (!endpoint.secret.empty())
        endpoint.privateHeaders = {"Authorization: Bearer " + endpoint.secret};
    endpoint.accessAdvice = (endpoint.secret.empty() ? "set $" : "check $")
                            + std::string(service.secretVariables.front()) + service.wording.access;
    return endpoint;
}

std::int64_t jobOfArtifact(std::string_view name)
{
    return firstAnswerOf<&Dialect::pulling, &Pulling::jobOfArtifact>(name);
}

} // namespace crosshatch::remote
