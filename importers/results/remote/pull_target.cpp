#include "importers/results/remote/pull_target.h"

#include "importers/results/remote/reply_text.h"
#include "models/domain/error.h"
#include "models/domain/text.h"

#include <algorithm>

namespace crosshatch::remote {

bool looksLikeCommitId(std::string_view text)
{
    constexpr std::size_t shortestCommitId = 7;
    return text.size() >= shortestCommitId && text.size() <= 64
           && text.find_first_not_of("0123456789abcdefABCDEF") == std::string_view::npos;
}

bool isProjectName(std::string_view text)
{
    const auto parts = split(text, "/");
    return parts.size() == 2 && std::ranges::count(text, '/') == 1
           && std::ranges::all_of(parts, [](std::string_view part) {
                  return percentEncoded(part) == part && part != "." && part != "..";
              });
}

std::optional<Address> parsePastedLink(const std::string& text)
{
    return parseAddress(contains(text, "://") ? text : "https://" + text);
}

PullTarget targetOfLink(const std::string& text)
{
    const auto address = parsePastedLink(text);
    if (!address)
        return {};
    const auto parts = split(address->path, "/");
    const auto numberAt = [&](std::size_t at) {
        return at < parts.size() ? wholeNumber(parts[at]).value_or(0) : 0;
    };
    for (std::size_t at = 2; at + 1 < parts.size(); ++at) {
        const auto link = [&](std::int64_t number, std::string_view commit, bool isRun = false) {
            const auto project = std::string(parts[at - 2]) + "/" + std::string(parts[at - 1]);
            return PullTarget{project, number, lowered(commit), address->host, isRun};
        };
        if (parts[at] == "actions" && parts[at + 1] == "runs" && numberAt(at + 2) > 0)
            return link(numberAt(at + 2), "", true);
        if (parts[at] == "commit" && looksLikeCommitId(parts[at + 1]))
            return link(0, parts[at + 1]);
        if (parts[at] != "pull" || numberAt(at + 1) == 0)
            continue;
        if (at + 3 < parts.size() && looksLikeCommitId(parts[at + 3]))
            return link(0, parts[at + 3]);
        return link(numberAt(at + 1), "");
    }
    return {};
}

void requireGitHubOfLink(const PullTarget& target, const std::string& apiHost)
{
    if (apiHost == "api.github.com" && !target.host.empty()
        && !("." + target.host).ends_with(".github.com"))
        throw Error(target.host, "name this server's API with --url or $CROSSHATCH_GITHUB_URL");
}

} // namespace crosshatch::remote
