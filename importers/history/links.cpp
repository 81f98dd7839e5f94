#include "importers/history/links.h"

#include "models/domain/text.h"

#include <algorithm>
#include <optional>

namespace crosshatch {
namespace {

using LinkKind = Link::Kind;

bool isNumber(std::string_view text)
{
    return !text.empty() && text.size() < 10 && std::ranges::all_of(text, isDigit);
}

Link numbered(LinkKind kind, std::string_view number, const std::string& project)
{
    const char* folder = kind == LinkKind::Issue       ? "/issues/"
                         : contains(project, "gitee.") ? "/pulls/"
                         : contains(project, "gitlab") ? "/-/merge_requests/"
                                                       : "/pull/";
    return {kind, "#" + std::string(number),
            project.empty() ? "" : project + folder + std::string(number)};
}

std::optional<Link> linkAtAddress(std::string_view url, const std::string& project)
{
    for (const std::string_view folder : {"/issues/", "/pull/", "/pulls/", "/merge_requests/"}) {
        const auto at = url.find(folder);
        if (at == url.npos)
            continue;
        const auto rest = url.substr(at + folder.size());
        const auto id =
            rest.substr(0, std::ranges::find_if_not(rest, isAlphanumeric) - rest.begin());
        auto page = url.substr(0, at);
        page.remove_suffix(page.ends_with("/-") ? 2 : 0);
        const auto path = page.find('/', page.find("//") + 2);
        if (std::ranges::none_of(id, isDigit) || path == page.npos)
            return std::nullopt;
        const std::string owner(lowered(page) == lowered(project) ? "" : page.substr(path + 1));
        return Link{folder == "/issues/" ? LinkKind::Issue : LinkKind::PullRequest,
                    owner + "#" + std::string(id),
                    std::string(url.substr(0, at + folder.size() + id.size()))};
    }
    return std::nullopt;
}

std::optional<Link> linkInWord(std::string_view word, const std::string& project)
{
    for (const char* scheme : {"https://", "http://"}) {
        if (const auto at = word.find(scheme); at != word.npos)
            return linkAtAddress(word.substr(at), project);
    }
    word = word.substr(0, word.find_last_not_of(".:!?") + 1);
    const auto number = afterLast(word, '#');
    const auto owner = beforeLast(word, '#');
    if (!contains(word, "#") || !isNumber(number))
        return std::nullopt;
    if (owner.empty())
        return numbered(LinkKind::Issue, number, project);
    if (std::ranges::count(owner, '/') != 1)
        return std::nullopt;
    const auto host = project.substr(0, project.find('/', project.find("//") + 2));
    Link link =
        numbered(LinkKind::Issue, number, host.empty() ? "" : host + "/" + std::string(owner));
    link.label = word;
    return link;
}

void addNewLink(std::vector<Link>& links, Link link)
{
    if (std::ranges::count(links, link.label, &Link::label) == 0)
        links.push_back(std::move(link));
}

} // namespace

std::string projectPageOf(std::string_view remoteUrl)
{
    const auto scheme = remoteUrl.find("://");
    auto rest = scheme == remoteUrl.npos ? remoteUrl : remoteUrl.substr(scheme + 3);
    rest.remove_prefix(rest.substr(0, rest.find('/')).rfind('@') + 1);
    const bool isWeb = remoteUrl.starts_with("http");
    const auto hostEnd = rest.find_first_of(isWeb ? "/" : ":/");
    const auto pathBegin = rest.find(scheme == remoteUrl.npos ? ':' : '/');
    if (pathBegin == rest.npos || !contains(rest.substr(0, hostEnd), ".") || rest.starts_with('.'))
        return "";
    auto path = rest.substr(pathBegin + 1);
    path = path.substr(0, path.substr(0, path.find('?')).find_last_not_of('/') + 1);
    path.remove_suffix(path.ends_with(".git") ? 4 : 0);
    return (remoteUrl.starts_with("http:") ? "http://" : "https://")
           + std::string(rest.substr(0, hostEnd)) + "/" + std::string(path);
}

std::vector<Link> linksIn(std::string_view text, const std::string& projectPage)
{
    std::vector<Link> links;
    for (const auto word : split(text, " \t\r\n()[]<>,;\"'`")) {
        if (auto link = linkInWord(word, projectPage))
            addNewLink(links, std::move(*link));
    }
    return links;
}

std::vector<Link> linksOfCommit(std::string_view message, const std::string& projectPage)
{
    std::vector<Link> links;
    for (const auto line : split(message, "\n")) {
        if (containsCaseBlind(line, "pull request resolved:")
            || containsCaseBlind(line, "pull-request:")) {
            for (Link& link : linksIn(line, projectPage))
                addNewLink(links, std::move(link));
        }
    }
    const auto subject = trimmed(firstLine(message));
    const auto words = split(subject, " ");
    std::string_view own;
    if (subject.starts_with("Merge pull request #"))
        own = words[3].substr(1);
    else if (!words.empty() && words.back().starts_with("(#") && words.back().ends_with(')'))
        own = words.back().substr(2, words.back().size() - 3);
    else if (subject.starts_with('!'))
        own = words[0].substr(1);
    else if (const auto at = message.rfind("See merge request"); at != message.npos)
        own = trimmed(afterLast(firstLine(message.substr(at)), '!'));
    if (links.empty() && isNumber(own))
        links.push_back(numbered(LinkKind::PullRequest, own, projectPage));
    for (Link& link : linksIn(message, projectPage)) {
        // A commit that came from another project keeps that project's number in its subject.
        if (links.empty() || !links.front().label.ends_with(link.label))
            addNewLink(links, std::move(link));
    }
    return links;
}

} // namespace crosshatch
