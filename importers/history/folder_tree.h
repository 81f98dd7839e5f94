#pragma once

#include "models/domain/source_tree.h"

#include <cstdint>
#include <filesystem>

namespace crosshatch {

class FolderTree final : public SourceTree {
public:
    /// What files() does about a folder that it may not list.
    enum class LockedFolders : std::uint8_t { LeftOut, Refused };

    /// Throws Error if `root` is no folder.
    explicit FolderTree(std::filesystem::path root, LockedFolders locked = LockedFolders::LeftOut);

    std::optional<std::string> read(const std::string& path) const override;
    /// Leaves out caches, installed packages and other repositories.
    std::vector<std::string> files() const override;

private:
    void addFilesUnder(const std::filesystem::path& start, std::vector<std::string>& files) const;

    std::filesystem::path m_root;
    LockedFolders m_locked;
};

} // namespace crosshatch
