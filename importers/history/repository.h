#pragma once

#include "models/domain/error.h"
#include "models/domain/file_rename.h"
#include "models/domain/origin.h"
#include "models/suite/commit_history.h"

#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

struct git_repository;

namespace crosshatch {

struct ChangedFile {
    std::string path;
    /// Blob ids; empty on the side that lacks the file.
    std::string before;
    std::string after;
};

/// Read-only access to a git repository, for one thread at a time. Ids are in hexadecimal.
class Repository {
public:
    /// Throws Error unless `folder` itself is a repository or a worktree of one, which git trusts.
    explicit Repository(const std::filesystem::path& folder);

    git_repository* handle() const { return m_handle.get(); }
    /// As it was given.
    const std::string& folder() const { return m_folder; }
    /// Empty for a bare repository.
    std::filesystem::path workingTree() const;
    /// Nothing before the first commit.
    std::optional<std::string> head() const;
    /// Throws Error if the revision names no commit here.
    std::string resolve(const std::string& revision) const;

    /// The web page of the remote called upstream, else of origin. Empty if there is none.
    const std::string& projectPage() const { return m_projectPage; }

    CommitInfo describe(const std::string& commit) const;
    /// As the commit names them, whether or not this clone has them.
    std::vector<std::string> parentsOf(const std::string& commit) const;
    struct StoredFile {
        /// Where any links lead.
        std::string path;
        /// Empty if the commit has no such file.
        std::string blob;
    };
    StoredFile fileAt(const std::string& commit, const std::string& path) const;
    std::string readBlob(const std::string& blob) const;
    std::vector<std::string> files(const std::string& commit) const;
    /// The files that differ between two commits, of those whose paths have that ending. An
    /// empty `after` stands for the tracked files of the working tree, which have no blob ids.
    std::vector<ChangedFile> changes(const std::string& before, const std::string& after,
                                     std::string_view ending = ".py") const;

private:
    std::string m_folder;
    std::string m_projectPage;
    std::shared_ptr<git_repository> m_handle;
};

/// The Python files that git takes for renamed. An empty `head` stands for the working tree.
std::vector<FileRename> renamesBetween(const Repository& repository, const std::string& base,
                                       const std::string& head);

} // namespace crosshatch
