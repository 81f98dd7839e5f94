#include "importers/skips/folder_tree.h"

#include "models/domain/error.h"
#include "models/domain/paths.h"
#include "models/domain/text.h"

#include <algorithm>
#include <fstream>

namespace crosshatch {

namespace fs = std::filesystem;

FolderTree::FolderTree(fs::path root) : m_root(std::move(root))
{
    requireFolder(m_root);
}

std::optional<std::string> FolderTree::read(const std::string& path) const
{
    const fs::path file = m_root / path;
    std::error_code failure;
    const auto status = fs::status(file, failure);
    if (failure == std::errc::permission_denied)
        throw Error(file.string(), "cannot be read: " + lowered(failure.message()));
    if (!fs::is_regular_file(status))
        return std::nullopt;
    std::string text(fs::file_size(file), '\0');
    if (!std::ifstream(file, std::ios::binary).read(text.data(), std::ssize(text)))
        throw Error(file.string(),
                    "cannot be read: " + lowered(std::generic_category().message(errno)));
    return text;
}

std::vector<std::string> FolderTree::pythonFiles() const
{
    std::vector<std::string> files;
    std::error_code failure;
    for (fs::recursive_directory_iterator
             entry(m_root, fs::directory_options::skip_permission_denied, failure),
         end;
         !failure && entry != end; entry.increment(failure)) {
        const auto name = entry->path().filename().string();
        if (name.starts_with('.') || name == "site-packages")
            entry.disable_recursion_pending();
        else if (name.ends_with(".py"))
            files.push_back(entry->path().lexically_relative(m_root).string());
    }
    if (failure)
        throw Error(m_root.string(), "cannot be listed: " + lowered(failure.message()));
    std::ranges::sort(files);
    return files;
}

} // namespace crosshatch
