#pragma once

#include "importers/history/folder_tree.h"
#include "importers/history/git_index.h"

#include <mutex>

namespace crosshatch {

/// A working tree as git sees it: the files on disk, and those that a sparse checkout leaves out.
class CheckoutTree final : public SourceTree {
public:
    /// Throws Error unless `folder` is a repository with a working tree.
    explicit CheckoutTree(const std::filesystem::path& folder);

    /// Throws UnreadableSource for a file that is left out and that a partial clone never fetched.
    std::optional<std::string> read(const std::string& path) const override;
    std::vector<std::string> files() const override;

    bool isLeftOut(const std::string& path) const;

private:
    std::string blobOfLeftOut(const std::string& path) const;

    Repository m_repository;
    mutable std::mutex m_repositoryMutex;
    std::filesystem::path m_root;
    FolderTree m_disk;
    TrackedFiles m_tracked;
};

} // namespace crosshatch
