#include "importers/history/revision_tree.h"

namespace crosshatch {

RevisionTree::RevisionTree(Repository repository, std::string commit)
    : m_repository(std::move(repository)), m_commit(std::move(commit))
{
}

std::optional<std::string> RevisionTree::read(const std::string& path) const
{
    try {
        const auto blob = m_repository.fileAt(m_commit, path).blob;
        return blob.empty() ? std::nullopt : std::optional(m_repository.readBlob(blob));
    } catch (const MissingObject&) {
        throw Error(path, "this clone lacks its contents at " + m_commit
                              + "; check that commit out once");
    }
}

std::vector<std::string> RevisionTree::files() const
{
    return m_repository.files(m_commit);
}

} // namespace crosshatch
