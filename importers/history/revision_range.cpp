#include "importers/history/revision_range.h"

#include "importers/history/git_handles.h"
#include "importers/history/revision_tree.h"

#include <queue>
#include <unordered_map>

namespace crosshatch {
namespace {

/// Clocks differ, so a parent may seem younger than its child. Git looks on for five commits.
constexpr int commitsPastTheEnd = 20;

/// Walks from two commits at once, newest first, until only the base's ancestors are left.
/// libgit2's own walk fails at the boundary of a shallow clone.
class RangeWalk {
public:
    explicit RangeWalk(const Repository& repository) : m_repository(repository) {}

    void reach(const std::string& commit, bool fromBase)
    {
        const auto [known, isNew] = m_marks.try_emplace(commit, Mark{fromBase});
        Mark& mark = known->second;
        if (!isNew && (mark.inBase || !fromBase))
            return;
        m_open -= mark.isOpen ? 1 : 0;
        mark = {fromBase};
        const git_oid id = git::parseId(commit);
        if (const auto object =
                git::make<git::Commit>(git_commit_lookup, m_repository.handle(), &id)) {
            mark.isOpen = !fromBase;
            m_open += mark.isOpen ? 1 : 0;
            m_queue.emplace(git_commit_time(object.get()), -++m_reached, commit);
        }
    }

    std::vector<std::string> finish(const std::stop_token& stop)
    {
        std::vector<std::string> found;
        git_time_t oldest = 0;
        for (int spare = commitsPastTheEnd; !m_queue.empty() && spare > 0;) {
            throwIfStopped(stop);
            const auto [time, order, commit] = m_queue.top();
            m_queue.pop();
            Mark& mark = m_marks.at(commit);
            if (mark.isOpen) {
                found.push_back(commit);
                oldest = time;
                mark.isOpen = false;
                --m_open;
            }
            for (const std::string& parent : m_repository.parentsOf(commit))
                reach(parent, mark.inBase);
            // Commits of one second, as a rebase makes them, come in no telling order.
            const bool mayMatter = m_open > 0 || (!found.empty() && time >= oldest);
            spare = mayMatter ? commitsPastTheEnd : spare - 1;
        }
        std::erase_if(found, [&](const std::string& commit) { return m_marks.at(commit).inBase; });
        return found;
    }

private:
    struct Mark {
        bool inBase = false;
        /// In the queue, and so far only the head's.
        bool isOpen = false;
    };

    const Repository& m_repository;
    std::unordered_map<std::string, Mark> m_marks;
    std::priority_queue<std::tuple<git_time_t, int, std::string>> m_queue;
    int m_open = 0;
    int m_reached = 0;
};

class GitCommits final : public CommitHistory {
public:
    explicit GitCommits(Repository repository) : m_repository(std::move(repository)) {}

    std::optional<std::string> head() const override { return m_repository.head(); }
    CommitInfo describe(const std::string& commit) const override
    {
        return m_repository.describe(commit);
    }
    std::vector<std::string> parentsOf(const std::string& commit) const override
    {
        return m_repository.parentsOf(commit);
    }
    std::vector<std::string> commitsBetween(const std::string& base, const std::string& head,
                                            const std::stop_token& stop) const override
    {
        return crosshatch::commitsBetween(m_repository, base, head, stop);
    }
    std::shared_ptr<const SourceTree> treeAt(const std::string& commit) const override
    {
        return std::make_shared<RevisionTree>(m_repository, commit);
    }
    std::vector<std::string> changedPaths(const std::string& before,
                                          const std::string& after) const override
    {
        std::vector<std::string> paths;
        for (ChangedFile& file : m_repository.changes(before, after, ""))
            paths.push_back(std::move(file.path));
        return paths;
    }

private:
    Repository m_repository;
};

} // namespace

std::unique_ptr<CommitHistory> commitHistoryOf(Repository repository)
{
    return std::make_unique<GitCommits>(std::move(repository));
}

std::vector<std::string> commitsBetween(const Repository& repository, const std::string& base,
                                        const std::string& head, const std::stop_token& stop)
{
    RangeWalk walk(repository);
    walk.reach(base, true);
    walk.reach(head, false);
    return walk.finish(stop);
}

} // namespace crosshatch
