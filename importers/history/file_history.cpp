#include "importers/history/file_history.h"

#include "importers/history/anchors/anchor_memory.h"
#include "models/domain/text.h"

#include <algorithm>

namespace crosshatch {

FileHistory::FileHistory(Repository repository, std::string commit,
                         std::shared_ptr<const SourceTree> workingTree,
                         std::shared_ptr<AnchorMemory> memory)
    : m_repository(std::move(repository)),
      m_graph(m_repository),
      m_commit(std::move(commit)),
      m_workingTree(std::move(workingTree)),
      m_anchorMemory(memory ? std::move(memory) : std::make_shared<AnchorMemory>())
{
}

FileHistory FileHistory::forAnotherThread() const
{
    return {Repository(m_repository.folder()), m_commit, m_workingTree, m_anchorMemory};
}

std::optional<FileAt> FileHistory::startOf(const SourceFile& file)
{
    if (!file.inRepository)
        return std::nullopt;
    if (!m_commit.empty())
        return FileAt{m_commit, m_repository.fileAt(m_commit, file.path).path};
    std::error_code unknown;
    const auto top = weakly_canonical(m_repository.workingTree(), unknown);
    const auto path = weakly_canonical(top / file.path, unknown).lexically_relative(top).string();
    if (path.empty() || path.starts_with("../"))
        return std::nullopt;
    // A submodule has a history of its own.
    for (auto folder = beforeLast(path, '/'); !folder.empty(); folder = beforeLast(folder, '/')) {
        if (exists(top / folder / ".git", unknown))
            return std::nullopt;
    }
    // The file on disk may have been edited since it was read.
    FileVersionPtr& known = m_workingFiles[path];
    if (!known || known->text() != file.text)
        known = std::make_shared<FileVersion>(file.text, siteFormatOf(path), m_anchorMemory);
    return FileAt{"", path};
}

FileAt FileHistory::lastChange(FileAt file, const std::stop_token& stop)
{
    if (!file.commit.empty())
        file.commit = m_graph.lastChange(file.commit, file.path, stop);
    return file;
}

std::vector<std::string> FileHistory::parentsOf(const std::string& commit) const
{
    if (!commit.empty())
        return m_repository.parentsOf(commit);
    const auto head = m_repository.head();
    return head ? std::vector{*head} : std::vector<std::string>();
}

const CommitInfo& FileHistory::describe(const std::string& commit)
{
    auto found = m_described.find(commit);
    if (found == m_described.end())
        found = m_described
                    .emplace(commit, commit.empty() ? CommitInfo() : m_repository.describe(commit))
                    .first;
    return found->second;
}

FileVersionPtr FileHistory::version(const FileAt& file)
{
    const SiteFormat format = siteFormatOf(file.path);
    if (!file.commit.empty())
        return blob(m_repository.fileAt(file.commit, file.path).blob, format);
    FileVersionPtr& known = m_workingFiles[file.path];
    if (!known)
        known = std::make_shared<FileVersion>(m_workingTree->read(file.path).value_or(""), format,
                                              m_anchorMemory);
    return known;
}

std::vector<ChangedFile> FileHistory::changedBeside(const FileAt& file, const std::string& parent)
{
    const std::pair key(parent, file.commit);
    auto found = m_changes.find(key);
    if (found == m_changes.end()) {
        auto all = m_repository.changes(parent, file.commit, "");
        std::erase_if(all, [](const ChangedFile& one) { return one.before.empty(); });
        found = m_changes.emplace(key, std::move(all)).first;
    }
    const SiteFormat format = siteFormatOf(file.path);
    std::vector<ChangedFile> others;
    std::ranges::copy_if(found->second, std::back_inserter(others), [&](const ChangedFile& one) {
        return one.path != file.path && siteFormatOf(one.path) == format
               && (format != SiteFormat::Lines
                   || afterLast(one.path, '.') == afterLast(file.path, '.'));
    });
    return others;
}

FileVersionPtr FileHistory::removedFrom(const FileAt& file, const std::string& parent)
{
    constexpr std::size_t mostBytes = std::size_t{8} << 20;
    if (siteFormatOf(file.path) != SiteFormat::Python || file.commit.empty())
        return version({parent, file.path});
    if (m_removedBytes > mostBytes) {
        m_removed.clear();
        m_removedBytes = 0;
    }
    FileVersionPtr& removed = m_removed[{parent, file}];
    if (!removed) {
        auto code = m_anchorMemory->removedBy(parent + file.commit + file.path, [&] {
            return removedCode(version({parent, file.path})->text(), version(file)->text());
        });
        removed =
            std::make_shared<FileVersion>(std::move(code), SiteFormat::Python, m_anchorMemory);
        m_removedBytes += removed->text().size();
    }
    return removed;
}

FileVersionPtr FileHistory::blob(const std::string& id, SiteFormat format)
{
    constexpr std::size_t mostBytes = std::size_t{8} << 20;
    const std::pair key(id, format);
    if (const auto known = m_blobs.find(key); known != m_blobs.end())
        return known->second;
    auto version = std::make_shared<FileVersion>(id.empty() ? "" : m_repository.readBlob(id),
                                                 format, m_anchorMemory);
    m_blobBytes += version->text().size();
    if (m_blobBytes > mostBytes) {
        // Those that a step still holds are the ones that the next step needs.
        std::erase_if(m_blobs, [](const auto& entry) { return entry.second.use_count() == 1; });
        m_blobBytes = 0;
    }
    return m_blobs[key] = std::move(version);
}

} // namespace crosshatch
