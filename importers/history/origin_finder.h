#pragma once

#include "importers/history/anchor_pairing.h"
#include "importers/history/repository.h"
#include "importers/history/unchanged_lines.h"
#include "models/domain/source_file.h"
#include "models/domain/source_tree.h"

#include <map>

namespace crosshatch {

/// Finds the commit since which a site has stood, through reformatting, renames and moves. Sites
/// share what was read for earlier ones.
class OriginFinder {
public:
    /// Sites are in `commit`; if that is empty, they are in `workingTree`.
    OriginFinder(Repository repository, std::string commit,
                 std::shared_ptr<const SourceTree> workingTree);

    Origin find(const Location& site, const std::stop_token& stop);

private:
    /// A site in one commit, or in the working tree if `commit` is empty.
    struct Position {
        std::string commit;
        std::string path;
        std::uint32_t begin = 0;
        std::uint32_t end = 0;
    };

    Origin walk(Position position, const std::stop_token& stop);
    std::string lastChange(std::string commit, const std::string& path,
                           const std::stop_token& stop);
    std::optional<Position> inParent(const Position& position, const std::string& parent);
    std::optional<Position> movedFromAnotherFile(const Anchor& site, const FileChange& own,
                                                 const Position& position,
                                                 const std::string& parent);
    std::optional<Position> copiedFromAnotherFile(const Anchor& site, const FileChange& own,
                                                  const Position& position,
                                                  const std::string& parent);
    FileVersionPtr fileAt(const std::string& commit, const std::string& path);
    FileVersionPtr blob(const std::string& id);

    Repository m_repository;
    std::string m_commit;
    std::shared_ptr<const SourceTree> m_workingTree;

    using Pair = std::pair<std::string, std::string>;
    /// By path and offset.
    std::map<std::pair<std::string, std::uint32_t>, Origin> m_origins;
    /// By commit and path.
    std::map<Pair, std::string> m_lastChanges;
    /// By parent and commit.
    std::map<Pair, std::vector<ChangedFile>> m_changedFiles;
    /// By the blobs before and after.
    std::map<Pair, UnchangedLines> m_unchanged;
    /// By blob id; a file of the working tree goes by its path.
    std::map<std::string, FileVersionPtr> m_versions;
    std::size_t m_versionBytes = 0;
};

} // namespace crosshatch
