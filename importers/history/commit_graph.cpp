#include "importers/history/commit_graph.h"

#include "importers/history/git_handles.h"
#include "models/domain/text.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace crosshatch {

class CommitGraph::Walker {
public:
    struct Commit {
        std::string id;
        bool isRead = false;
        /// Nothing if this clone lacks the commit.
        std::optional<git_oid> tree;
        std::vector<Commit*> parents;
    };

    explicit Walker(Repository repository) : m_repository(std::move(repository)) {}

    Commit& named(const std::string& id)
    {
        return m_commits.try_emplace(id, Commit{id}).first->second;
    }

    Commit& lastChange(Commit& start, std::string_view path, const std::stop_token& stop)
    {
        Folder& folder = folderNamed(beforeLast(path, '/'));
        const std::string name(afterLast(path, '/'));
        Commit* commit = &lastChange(start, folder, stop);
        const auto id = entryOf(*commit, folder, name);
        while (Commit* same = parentWith(id, *commit, folder, name))
            commit = &lastChange(*same, folder, stop);
        return *commit;
    }

private:
    /// All zeros for what is not there, and nothing for what cannot be read.
    using Entry = std::optional<git_oid>;

    struct Folder {
        /// Null for the top one.
        Folder* outer = nullptr;
        std::string name;
        std::unordered_map<const Commit*, Entry> trees;
        std::unordered_map<const Commit*, Commit*> lastChanges;
    };

    Folder& folderNamed(std::string_view path)
    {
        const auto [at, isNew] = m_folders.try_emplace(std::string(path));
        Folder& folder = at->second;
        if (isNew && !path.empty())
            folder = {&folderNamed(beforeLast(path, '/')), std::string(afterLast(path, '/'))};
        return folder;
    }

    Commit& read(Commit& commit)
    {
        if (std::exchange(commit.isRead, true))
            return commit;
        const git_oid id = git::parseId(commit.id);
        if (const auto object =
                git::make<git::Commit>(git_commit_lookup, m_repository.handle(), &id)) {
            commit.tree = *git_commit_tree_id(object.get());
            for (const std::string& parent : m_repository.parentsOf(commit.id))
                commit.parents.push_back(&named(parent));
        }
        return commit;
    }

    Entry treeOf(Commit& commit, Folder& folder)
    {
        if (!folder.outer)
            return read(commit).tree;
        const auto [at, isNew] = folder.trees.try_emplace(&commit);
        if (isNew)
            at->second = entryOf(commit, *folder.outer, folder.name);
        return at->second;
    }

    Entry entryOf(Commit& commit, Folder& folder, const std::string& name)
    {
        const Entry id = treeOf(commit, folder);
        if (!id || git_oid_is_zero(&*id))
            return id;
        const auto tree = git::make<git::Tree>(git_tree_lookup, m_repository.handle(), &*id);
        if (!tree)
            return std::nullopt;
        const git_tree_entry* entry = git_tree_entry_byname(tree.get(), name.c_str());
        return entry ? *git_tree_entry_id(entry) : git_oid{};
    }

    static bool areSame(const Entry& left, const Entry& right)
    {
        return left && right && git_oid_equal(&*left, &*right);
    }

    Commit* parentWith(const Entry& id, Commit& commit, Folder& folder, const std::string& name)
    {
        for (Commit* parent : read(commit).parents) {
            if (areSame(id, entryOf(*parent, folder, name)))
                return parent;
        }
        return nullptr;
    }

    Commit& lastChange(Commit& start, Folder& folder, const std::stop_token& stop)
    {
        throwIfStopped(stop);
        if (!folder.outer)
            return start;
        if (const auto known = folder.lastChanges.find(&start); known != folder.lastChanges.end())
            return *known->second;
        const Entry id = treeOf(start, folder);
        Commit* commit = &start;
        for (bool goesOn = true; goesOn;) {
            commit = &lastChange(*commit, *folder.outer, stop);
            const auto& parents = read(*commit).parents;
            const auto same = std::ranges::find_if(
                parents, [&](Commit* parent) { return areSame(id, treeOf(*parent, folder)); });
            goesOn = same != parents.end();
            commit = goesOn ? *same : commit;
        }
        return *(folder.lastChanges[&start] = commit);
    }

    Repository m_repository;
    std::unordered_map<std::string, Commit> m_commits;
    std::unordered_map<std::string, Folder> m_folders;
};

CommitGraph::CommitGraph(Repository repository)
    : m_walker(std::make_unique<Walker>(std::move(repository)))
{
}

CommitGraph::~CommitGraph() = default;

std::string CommitGraph::lastChange(const std::string& commit, const std::string& path,
                                    const std::stop_token& stop)
{
    return m_walker->lastChange(m_walker->named(commit), path, stop).id;
}

} // namespace crosshatch
