#pragma once

#include "importers/history/commit_graph.h"
#include "importers/history/file_version.h"
#include "models/domain/source_file.h"
#include "models/domain/source_tree.h"

#include <map>

namespace crosshatch {

/// A file in one commit, or in the working tree if `commit` is empty.
struct FileAt {
    std::string commit;
    std::string path;

    auto operator<=>(const FileAt&) const = default;
};

/// The versions of a repository's files, with a memory of what was read. What a clone lacks is a
/// MissingObject.
class FileHistory {
public:
    /// Questions start at `commit`; if that is empty, in `workingTree`.
    FileHistory(Repository repository, std::string commit,
                std::shared_ptr<const SourceTree> workingTree,
                std::shared_ptr<AnchorMemory> memory = {});
    /// It shares what was parsed with this one.
    FileHistory forAnotherThread() const;

    const Repository& repository() const { return m_repository; }

    /// Where the history of a file starts. Nothing if it is not this repository's.
    std::optional<FileAt> startOf(const SourceFile& file);
    /// The same file in the commit that last changed it.
    FileAt lastChange(FileAt file, const std::stop_token& stop);
    std::vector<std::string> parentsOf(const std::string& commit) const;
    const CommitInfo& describe(const std::string& commit);

    /// Empty if there is no such file.
    FileVersionPtr version(const FileAt& file);
    /// The other files of the same format that a commit changed, or removed.
    std::vector<ChangedFile> changedBeside(const FileAt& file, const std::string& parent);
    /// Holds at least the sites that a commit took out of one of those files.
    FileVersionPtr removedFrom(const FileAt& file, const std::string& parent);

private:
    FileVersionPtr blob(const std::string& id, SiteFormat format);

    Repository m_repository;
    CommitGraph m_graph;
    std::string m_commit;
    std::shared_ptr<const SourceTree> m_workingTree;
    std::shared_ptr<AnchorMemory> m_anchorMemory;
    std::map<std::string, CommitInfo> m_described;
    /// By parent and commit.
    std::map<std::pair<std::string, std::string>, std::vector<ChangedFile>> m_changes;
    /// By parent and file. Many files ask about one large commit.
    std::map<std::pair<std::string, FileAt>, FileVersionPtr> m_removed;
    std::size_t m_removedBytes = 0;
    std::map<std::string, FileVersionPtr> m_workingFiles;
    std::map<std::pair<std::string, SiteFormat>, FileVersionPtr> m_blobs;
    std::size_t m_blobBytes = 0;
};

} // namespace crosshatch
