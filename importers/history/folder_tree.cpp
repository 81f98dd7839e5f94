#include "importers/history/folder_tree.h"

#include "models/domain/error.h"
#include "models/domain/paths.h"
#include "models/domain/text.h"
#include "models/suite/dialect.h"
#include "models/suite/skip_conventions.h"

#include <algorithm>
#include <fstream>

namespace crosshatch {

namespace fs = std::filesystem;

namespace {

bool holdsInstalledPackages(const fs::path& folder)
{
    const auto name = plainAbsolute(folder).filename();
    return name == "site-packages" || name == "dist-packages";
}

/// Caches, environments and other repositories, such as submodules.
bool holdsNoSources(const fs::path& folder)
{
    const auto name = folder.filename().string();
    std::error_code unknown;
    return (name.starts_with('.') && name != ".github" && name != ".ci") || name == "__pycache__"
           || name == "node_modules" || holdsInstalledPackages(folder)
           || fs::exists(folder / ".git", unknown) || fs::exists(folder / "pyvenv.cfg", unknown);
}

} // namespace

FolderTree::FolderTree(fs::path root, LockedFolders locked)
    : m_root(std::move(root)), m_locked(locked)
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
    // The size is that of the file that was opened, since a patch may replace it meanwhile.
    std::ifstream stream(file, std::ios::binary | std::ios::ate);
    std::string text(std::max<std::streamoff>(stream.tellg(), 0), '\0');
    if (!stream.seekg(0).read(text.data(), std::ssize(text)))
        throw Error(file.string(),
                    "cannot be read: " + lowered(std::generic_category().message(errno)));
    return text;
}

std::vector<std::string> FolderTree::files() const
{
    std::vector<std::string> files;
    if (holdsInstalledPackages(m_root)) {
        // Listing all packages would take long, and only a suite's own says anything of tests.
        for (const SkipConventions* skips : partsOfDialects<&Dialect::skips>()) {
            if (!skips->supportFolder.empty())
                addFilesUnder(m_root / skips->supportFolder, files);
        }
    } else {
        addFilesUnder(m_root, files);
    }
    std::ranges::sort(files);
    return files;
}

void FolderTree::addFilesUnder(const fs::path& start, std::vector<std::string>& files) const
{
    std::error_code failure;
    if (!fs::exists(start, failure))
        return;
    const auto prefix = (m_root / "").string().size();
    const auto options = m_locked == LockedFolders::LeftOut
                             ? fs::directory_options::skip_permission_denied
                             : fs::directory_options::none;
    fs::path entered = m_root;
    for (fs::recursive_directory_iterator entry(start, options, failure), end;
         !failure && entry != end; entry.increment(failure)) {
        std::error_code unknown;
        if (!entry->is_directory(unknown))
            files.push_back(entry->path().string().substr(prefix));
        else if (holdsNoSources(entry->path()))
            entry.disable_recursion_pending();
        else
            entered = entry->path();
    }
    if (failure)
        throw Error(entered.string(), "cannot be listed: " + lowered(failure.message()));
}

} // namespace crosshatch
