#pragma once

#include "models/domain/source_tree.h"

#include <algorithm>
#include <map>

namespace crosshatch {

/// A tree as some edits leave it.
class EditedTree final : public SourceTree {
public:
    /// By path; nothing for a file that is deleted.
    using Texts = std::map<std::string, std::optional<std::string>>;

    EditedTree(std::shared_ptr<const SourceTree> original, Texts edited)
        : m_original(std::move(original)), m_edited(std::move(edited))
    {
    }

    std::optional<std::string> read(const std::string& path) const override
    {
        const auto edited = m_edited.find(path);
        return edited == m_edited.end() ? m_original->read(path) : edited->second;
    }

    std::vector<std::string> files() const override
    {
        auto paths = m_original->files();
        std::erase_if(paths, [&](const std::string& path) { return m_edited.contains(path); });
        for (const auto& [path, text] : m_edited) {
            if (text)
                paths.push_back(path);
        }
        std::ranges::sort(paths);
        return paths;
    }

private:
    std::shared_ptr<const SourceTree> m_original;
    Texts m_edited;
};

} // namespace crosshatch
