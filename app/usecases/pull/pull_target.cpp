#include "app/usecases/pull/pull_target.h"

#include "importers/results/remote/address.h"
#include "importers/results/remote/reply_text.h"
#include "models/domain/text.h"

#include <algorithm>

namespace crosshatch {
namespace {

constexpr std::size_t shortestCommitId = 7;

struct PastedLink {
    PullService service;
    PullTarget target;
};

bool looksLikeCommitId(std::string_view text)
{
    return text.size() >= shortestCommitId && text.size() <= 64
           && text.find_first_not_of("0123456789abcdefABCDEF") == std::string_view::npos;
}

bool isProjectName(std::string_view text)
{
    const auto parts = split(text, "/");
    return parts.size() == 2 && std::ranges::count(text, '/') == 1
           && std::ranges::all_of(parts, [](std::string_view part) {
                  return remote::percentEncoded(part) == part && part != "." && part != "..";
              });
}

/// Links of GitHub's pages and API, and of the HUD's pages.
std::optional<PastedLink> parsePastedLink(const std::string& text)
{
    const auto address = remote::parseAddress(contains(text, "://") ? text : "https://" + text);
    if (!address)
        return std::nullopt;
    const auto parts = split(address->path, "/");
    const auto numberAt = [&](std::size_t at) {
        return at < parts.size() ? remote::wholeNumber(parts[at]).value_or(0) : 0;
    };
    const auto link = [&](PullService service, std::size_t owner, std::int64_t number,
                          std::string_view commit = {}) {
        const auto project = std::string(parts[owner]) + "/" + std::string(parts[owner + 1]);
        return PastedLink{service, {project, number, lowered(commit), address->host}};
    };
    for (std::size_t at = 2; at + 1 < parts.size(); ++at) {
        if (parts[at] == "actions" && parts[at + 1] == "runs" && numberAt(at + 2) > 0)
            return link(PullService::GitHub, at - 2, numberAt(at + 2));
        if (parts[at] == "commit" && looksLikeCommitId(parts[at + 1]))
            return link(PullService::Hud, at - 2, 0, parts[at + 1]);
        if (parts[at] != "pull" || numberAt(at + 1) == 0)
            continue;
        if (at + 3 < parts.size() && looksLikeCommitId(parts[at + 3]))
            return link(PullService::Hud, at - 2, 0, parts[at + 3]);
        return link(PullService::Hud, at - 2, numberAt(at + 1));
    }
    if (parts.size() == 2 && parts[0] == "pr" && numberAt(1) > 0)
        return PastedLink{PullService::Hud, {.number = numberAt(1)}};
    if (parts.size() == 4 && parts[0] == "pr" && numberAt(3) > 0)
        return link(PullService::Hud, 1, numberAt(3));
    return std::nullopt;
}

PullTarget parseBareTarget(PullService service, std::string_view text)
{
    const bool isMarked = text.starts_with('#');
    const auto number = remote::wholeNumber(text.substr(isMarked ? 1 : 0));
    if (number && (service == PullService::GitHub || isMarked || !looksLikeCommitId(text)))
        return {.number = *number};
    if (looksLikeCommitId(text))
        return {.revision = lowered(text)};
    const bool mayBeBranch = service == PullService::Hud && !text.starts_with('.')
                             && text.find_first_of(" :#?@") == std::string_view::npos;
    return {.revision = mayBeBranch ? std::string(text) : ""};
}

} // namespace

PullTarget parsePullTarget(const PullOptions& options)
{
    const std::string text(trimmed(options.target));
    const auto link = parsePastedLink(text);
    PullTarget target = link ? link->target : parseBareTarget(options.service, text);
    const bool isRunLink = link && link->service == PullService::GitHub;
    switch (options.service) {
    case PullService::GitHub:
        if (target.number == 0 || (link && !isRunLink))
            throw Error("`pull github` takes the link or the id of an Actions run");
        break;
    case PullService::Hud:
        if (isRunLink || (target.number == 0 && target.revision.empty()))
            throw Error("`pull hud` takes a commit, a branch, a pull request's number or the link "
                        "of a commit or pull request");
        break;
    case PullService::ClickHouse:
        if (target.revision.empty())
            throw Error("`pull clickhouse` takes a commit's link, or 7 or more digits of its id");
        break;
    }
    if (target.project.empty())
        target.project = trimmed(options.project);
    if (target.project.empty() && options.service == PullService::GitHub)
        throw Error("name the run's repository with --project OWNER/NAME, or give the run's link");
    if (target.project.empty())
        target.project = "pytorch/pytorch";
    if (!isProjectName(target.project))
        throw Error(target.project, "not a repository's name, which is OWNER/NAME");
    return target;
}

void requireGitHubOfLink(const PullTarget& target, const std::string& apiHost)
{
    if (apiHost == "api.github.com" && !target.host.empty()
        && !("." + target.host).ends_with(".github.com"))
        throw Error(target.host, "name this server's API with --url or $CROSSHATCH_GITHUB_URL");
}

std::optional<PullService> serviceOfLink(const std::string& text)
{
    const auto link = parsePastedLink(std::string(trimmed(text)));
    return link ? std::optional(link->service) : std::nullopt;
}

} // namespace crosshatch
