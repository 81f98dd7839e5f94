#include "models/suite/overlay_tree.h"

#include <algorithm>

namespace crosshatch {

OverlayTree::OverlayTree(std::shared_ptr<const SourceTree> original, Changes changes)
    : m_original(std::move(original)), m_changes(std::move(changes))
{
}

std::optional<std::string> OverlayTree::read(const std::string& path) const
{
    const auto changed = m_changes.find(path);
    return changed == m_changes.end() ? m_original->read(path) : changed->second;
}

std::vector<std::string> OverlayTree::files() const
{
    auto paths = m_original->files();
    std::erase_if(paths, [&](const std::string& path) { return m_changes.contains(path); });
    for (const auto& [path, text] : m_changes) {
        if (text)
            paths.push_back(path);
    }
    std::ranges::sort(paths);
    return paths;
}

} // namespace crosshatch
