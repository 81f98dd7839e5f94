#include "importers/history/revision_tree.h"

namespace crosshatch {

RevisionTree::RevisionTree(const Repository& repository, std::string commit)
    : m_folder(repository.folder()), m_commit(std::move(commit))
{
}

template <typename Question>
auto RevisionTree::ask(const Question& question) const
{
    std::unique_lock lock(m_mutex);
    if (m_idle.empty())
        m_idle.emplace_back(m_folder);
    Repository repository = std::move(m_idle.back());
    m_idle.pop_back();
    lock.unlock();
    auto answer = question(repository);
    lock.lock();
    m_idle.push_back(std::move(repository));
    return answer;
}

std::optional<std::string> RevisionTree::read(const std::string& path) const
try {
    std::unique_lock lock(m_mutex);
    if (const auto known = m_texts.find(path); known != m_texts.end())
        return known->second;
    lock.unlock();
    auto text = ask([&](const Repository& repository) {
        const auto blob = repository.fileAt(m_commit, path).blob;
        return blob.empty() ? std::nullopt : std::optional(repository.readBlob(blob));
    });
    lock.lock();
    if (m_keepsAll || !m_asked.insert(path).second)
        m_texts.emplace(path, text);
    return text;
} catch (const MissingObject&) {
    throw Error(path,
                "this clone lacks its contents at " + m_commit + "; check that commit out once");
}

std::vector<std::string> RevisionTree::files() const
{
    const std::scoped_lock lock(m_listing);
    if (!m_files)
        m_files = ask([&](const Repository& repository) { return repository.files(m_commit); });
    return *m_files;
}

} // namespace crosshatch
