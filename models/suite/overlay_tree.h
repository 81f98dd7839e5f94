#pragma once

#include "models/domain/source_tree.h"

#include <map>

namespace crosshatch {

/// A tree with some files changed, added or removed.
class OverlayTree final : public SourceTree {
public:
    /// By path. Nothing stands for a file that is removed.
    using Changes = std::map<std::string, std::optional<std::string>>;

    OverlayTree(std::shared_ptr<const SourceTree> original, Changes changes);

    std::optional<std::string> read(const std::string& path) const override;
    std::vector<std::string> files() const override;

private:
    std::shared_ptr<const SourceTree> m_original;
    Changes m_changes;
};

} // namespace crosshatch
