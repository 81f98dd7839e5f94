#pragma once

#include <filesystem>

namespace crosshatch {

/// Makes those who change a folder's files take turns, in this process and in others. It leaves no
/// file behind, and ends with its process.
class FolderLock {
public:
    /// Waits for the lock. Throws Error if there is no such folder.
    explicit FolderLock(const std::filesystem::path& folder);
    FolderLock(const FolderLock&) = delete;
    FolderLock& operator=(const FolderLock&) = delete;
    ~FolderLock();

private:
    int m_descriptor;
};

} // namespace crosshatch
