#pragma once

#include "models/domain/source_tree.h"

#include <filesystem>

namespace crosshatch {

class FolderTree final : public SourceTree {
public:
    /// Throws Error if `root` is no folder.
    explicit FolderTree(std::filesystem::path root);

    std::optional<std::string> read(const std::string& path) const override;
    /// Leaves out caches, installed packages and other repositories.
    std::vector<std::string> files() const override;

private:
    std::filesystem::path m_root;
};

} // namespace crosshatch
