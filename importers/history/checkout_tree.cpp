#include "importers/history/checkout_tree.h"

#include "importers/history/git_handles.h"
#include "models/suite/unreadable_source.h"

#include <algorithm>

namespace crosshatch {

CheckoutTree::CheckoutTree(const std::filesystem::path& folder)
    : m_repository(folder),
      m_root(m_repository.workingTree()),
      m_disk(m_root),
      m_tracked(trackedFilesOf(m_repository))
{
}

bool CheckoutTree::isLeftOut(const std::string& path) const
{
    const auto found = m_tracked.find(path);
    std::error_code unknown;
    return found != m_tracked.end() && found->second.isLeftOut
           && !exists(symlink_status(m_root / path, unknown));
}

std::string CheckoutTree::blobOfLeftOut(const std::string& path) const
{
    const std::scoped_lock lock(m_repositoryMutex);
    try {
        return m_repository.readBlob(m_tracked.at(path).blob);
    } catch (const MissingObject&) {
        throw UnreadableSource(path, "is outside the sparse checkout, and this clone lacks its "
                                     "contents; fetch it with `git sparse-checkout add`, or all "
                                     "files with `git sparse-checkout disable`");
    }
}

std::optional<std::string> CheckoutTree::read(const std::string& path) const
{
    constexpr int longestChain = 8;
    std::filesystem::path target = path;
    // A link on disk may lead to a file that is left out, and the other way round.
    for (int links = 0; links < longestChain; ++links) {
        if (auto text = m_disk.read(target))
            return text;
        const auto found = m_tracked.find(target);
        if (found == m_tracked.end())
            break;
        if (found->second.mode != GIT_FILEMODE_LINK)
            return found->second.isLeftOut ? std::optional(blobOfLeftOut(target)) : std::nullopt;
        std::error_code failure;
        const std::filesystem::path next = isLeftOut(target)
                                               ? std::filesystem::path(blobOfLeftOut(target))
                                               : read_symlink(m_root / target, failure);
        if (failure)
            break;
        target = (target.parent_path() / next).lexically_normal();
    }
    return std::nullopt;
}

std::vector<std::string> CheckoutTree::files() const
{
    auto paths = m_disk.files();
    const auto onDisk = std::ssize(paths);
    for (const auto& [path, file] : m_tracked) {
        if (std::binary_search(paths.begin(), paths.begin() + onDisk, path))
            continue;
        // Its folder may look like a cache. If it may not be listed, the file is still not absent.
        std::error_code failure;
        if (file.isLeftOut
            || status(m_root / path, failure).type() != std::filesystem::file_type::not_found)
            paths.push_back(path);
    }
    std::inplace_merge(paths.begin(), paths.begin() + onDisk, paths.end());
    return paths;
}

} // namespace crosshatch
