#include "importers/history/checkout.h"

#include "importers/history/git_handles.h"
#include "importers/history/git_index.h"
#include "importers/history/links.h"
#include "models/domain/paths.h"
#include "models/domain/text.h"

#include <algorithm>

namespace crosshatch {
namespace {

std::string originUrlOf(const Repository& repository)
{
    const auto config = git::make<git::Config>(git_repository_config_snapshot, repository.handle());
    const char* url = nullptr;
    return config && git_config_get_string(&url, config.get(), "remote.origin.url") == 0 ? url : "";
}

} // namespace

std::filesystem::path checkoutAround(const std::filesystem::path& path)
{
    std::error_code ignored;
    for (auto folder = plainAbsolute(path); folder.has_relative_path();
         folder = folder.parent_path()) {
        if (std::filesystem::exists(folder / ".git", ignored))
            return folder;
    }
    return {};
}

std::filesystem::path gitFolderOf(const Repository& repository)
{
    return std::filesystem::canonical(git_repository_commondir(repository.handle()));
}

std::vector<std::string> remoteAddressesOf(const Repository& repository)
{
    std::vector<std::string> addresses;
    for (const std::string& page :
         {projectPageOf(originUrlOf(repository)), repository.projectPage()}) {
        // A password with a slash in it is not seen as one, and is left before an "@".
        if (page.empty() || contains(page, "@"))
            continue;
        auto address = lowered(page.substr(page.find("//") + 2));
        // The port depends on the protocol.
        const auto path = address.find('/');
        if (const auto port = address.find(':'); port < path)
            address.erase(port, path - port);
        if (std::ranges::count(addresses, address) == 0)
            addresses.push_back(std::move(address));
    }
    return addresses;
}

std::filesystem::path localOriginOf(const Repository& repository)
{
    constexpr std::string_view scheme = "file://";
    const auto url = originUrlOf(repository);
    const auto path = url.substr(url.starts_with(scheme) ? scheme.size() : 0);
    return path.starts_with('/') ? path : "";
}

bool isShallow(const Repository& repository)
{
    std::error_code ignored;
    return std::filesystem::exists(gitFolderOf(repository) / "shallow", ignored);
}

bool hasCommit(const Repository& repository, const std::string& id)
{
    git_oid prefix{};
    return git_oid_fromstrn(&prefix, id.data(), id.size()) == 0
           && git::make<git::Commit>(git_commit_lookup_prefix, repository.handle(), &prefix,
                                     id.size());
}

std::vector<std::string> firstParentsOf(const Repository& repository, const std::stop_token& stop)
{
    std::vector<std::string> commits;
    git_oid head{};
    if (git_reference_name_to_id(&head, repository.handle(), "HEAD") != 0)
        return commits;
    for (auto commit = git::hex(head); !commit.empty() && hasCommit(repository, commit);) {
        throwIfStopped(stop);
        const auto parents = repository.parentsOf(commits.emplace_back(commit));
        commit = parents.empty() ? "" : parents.front();
    }
    return commits;
}

std::set<std::string, std::less<>> trackedFileNames(const Repository& repository)
{
    std::set<std::string, std::less<>> names;
    try {
        for (const auto& [path, file] : trackedFilesOf(repository))
            names.emplace(afterLast(path, '/'));
    } catch (const Error&) {
        // An import does not need the index, so a damaged one is only no evidence.
        return {};
    }
    return names;
}

} // namespace crosshatch
