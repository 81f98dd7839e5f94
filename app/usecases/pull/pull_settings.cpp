#include "app/usecases/pull/pull_settings.h"

#include "importers/results/remote/service.h"
#include "models/domain/ids.h"
#include "models/domain/text.h"

#include <algorithm>
#include <cstdlib>

namespace crosshatch {
namespace {

/// The first of them that is set, less the line end that a file of secrets leaves.
std::string pullSetting(std::initializer_list<std::string_view> variables,
                        const char* otherwise = "")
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

} // namespace

std::string serviceUrl(PullService service)
{
    switch (service) {
    case PullService::GitHub:
        // A job on GitHub Enterprise has the second, with a token that is for that host only.
        return pullSetting({"CROSSHATCH_GITHUB_URL", "GITHUB_API_URL"}, "https://api.github.com");
    case PullService::Hud:
        return pullSetting({"CROSSHATCH_HUD_URL"}, "https://hud.pytorch.org");
    case PullService::ClickHouse:
        return pullSetting({"CROSSHATCH_CLICKHOUSE_URL"});
    }
    return {};
}

std::string_view secretVariable(PullService service)
{
    constexpr std::array<std::string_view, 3> variables{"GITHUB_TOKEN", "CROSSHATCH_HUD_TOKEN",
                                                        "CLICKHOUSE_PASSWORD"};
    return variables.at(raw(service));
}

remote::Endpoint endpointOf(PullService service, const std::string& url)
{
    const auto variable = secretVariable(service);
    remote::Endpoint endpoint{url.empty() ? serviceUrl(service) : std::string(trimmed(url))};
    if (endpoint.url.empty())
        throw Error("name the ClickHouse server with --url or $CROSSHATCH_CLICKHOUSE_URL");
    endpoint.secret = service == PullService::GitHub ? pullSetting({variable, "GH_TOKEN"})
                                                     : pullSetting({variable});
    const auto addHeader = [&](const char* start, const std::string& value) {
        if (!value.empty())
            endpoint.privateHeaders.push_back(start + value);
    };
    endpoint.accessAdvice = (endpoint.secret.empty() ? "set $" : "check $") + std::string(variable);
    if (service == PullService::ClickHouse) {
        addHeader("X-ClickHouse-User: ", pullSetting({"CLICKHOUSE_USER"}, "default"));
        addHeader("X-ClickHouse-Key: ", endpoint.secret);
        endpoint.accessAdvice += " and $CLICKHOUSE_USER";
    } else {
        addHeader("Authorization: Bearer ", endpoint.secret);
        endpoint.accessAdvice += service == PullService::Hud
                                     ? ": it takes a GitHub token with write access to PyTorch"
                                     : ": it takes a token that may read the repository's Actions";
    }
    return endpoint;
}

} // namespace crosshatch
