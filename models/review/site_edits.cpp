// The part of ChangeHistory that finds the commit which wrote or took out a site.

#include "models/review/change_history.h"
#include "models/suite/plain_code.h"

#include <algorithm>

namespace crosshatch {
namespace {

/// Each is parsed, so a site among more commits than this that look alike is blamed on none.
constexpr std::size_t mostSuspectsRead = 12;

} // namespace

const std::vector<std::string>& ChangeHistory::editorsOf(const std::string& path)
{
    if (!m_editors) {
        auto& editors = m_editors.emplace();
        if (m_headCommit.empty()) {
            for (const std::string& changed : changedPaths(parentOf(""), ""))
                editors[changed].emplace_back();
        }
        for (const std::string& commit : m_newestFirst) {
            throwIfStopped(m_stop);
            // A merge has edited only what differs from all its parents.
            const auto parents = m_repository->parentsOf(commit);
            std::map<std::string, std::size_t> differences;
            for (const std::string& parent : parents) {
                for (const std::string& changed : changedPaths(parent, commit)) {
                    if (++differences[changed] == parents.size())
                        editors[changed].push_back(commit);
                }
            }
        }
    }
    return (*m_editors)[path];
}

std::string ChangeHistory::parentOf(const std::string& commit) const
{
    return commit.empty() ? m_repository->head().value_or(m_baseCommit)
                          : m_repository->parentsOf(commit).at(0);
}

std::size_t ChangeHistory::copiesOf(const std::string& code, const std::string& path,
                                    const std::string& commit)
{
    const auto [known, isNew] = m_plainFiles.try_emplace({commit, path});
    auto& file = known->second;
    if (isNew) {
        const auto tree = commit == m_headCommit ? m_trees.front() : m_repository->treeAt(commit);
        if (const auto text = tree->read(path))
            file = plainCode(*text);
    }
    if (!file || code.empty())
        return file ? 1 : 0;
    std::size_t copies = 0;
    for (auto at = file->find(code); at != std::string::npos; at = file->find(code, at + 1))
        ++copies;
    return copies;
}

bool ChangeHistory::hasFewerCopiesOf(const Location& site)
{
    const auto code = plainCode(site.text());
    return copiesOf(code, site.file->path, m_headCommit)
           < copiesOf(code, site.file->path, m_baseCommit);
}

std::vector<std::string> ChangeHistory::thoseThatEdited(const SoughtEdit& edit,
                                                        const std::string& path,
                                                        std::vector<std::string> suspects,
                                                        std::size_t fewestToSift)
{
    const auto code = plainCode(edit.site.text());
    const auto sift = [&](const auto& copiesAt) {
        if (suspects.size() >= fewestToSift)
            std::erase_if(suspects, [&](const std::string& commit) {
                const std::size_t before = copiesAt(parentOf(commit));
                return edit.adds ? copiesAt(commit) <= before : copiesAt(commit) >= before;
            });
    };
    sift([&](const std::string& commit) { return copiesOf(code, path, commit); });
    if (suspects.size() > mostSuspectsRead)
        return {};
    sift([&](const std::string& commit) {
        const Ledger& own = edit.holder.sitesIn(edit.site.file->path, m_stop);
        const auto index = own.indexOf(edit.site);
        const auto revision = revisionAt(commit);
        return static_cast<std::size_t>(std::ranges::count_if(
            revision->sitesIn(path, m_stop).sites, [&](const DeclaredSite& one) {
                return index && one.target == own.sites[*index].target
                       && plainCode(one.location.text()) == code;
            }));
    });
    return suspects;
}

std::optional<std::string> ChangeHistory::editBeyondMove(const SoughtEdit& edit,
                                                         const std::string& commit)
{
    const SoughtEdit opposite{edit.site, edit.holder, !edit.adds};
    for (const std::string& path : changedPaths(parentOf(commit), commit)) {
        // A site was written before it was moved, and is taken out after.
        const auto editors = editorsOf(path);
        const auto move = std::ranges::find(editors, commit);
        if (move == editors.end())
            continue;
        const auto others =
            edit.adds ? std::vector(move + 1, editors.end()) : std::vector(editors.begin(), move);
        if (others.empty() || thoseThatEdited(opposite, path, {commit}, 1).empty())
            continue;
        if (const auto found = thoseThatEdited(edit, path, others, 1); !found.empty())
            return found.front();
    }
    return std::nullopt;
}

Origin ChangeHistory::originOfEdit(const SoughtEdit& edit)
try {
    auto suspects = editorsOf(edit.site.file->path);
    // A helper in another file may have changed what the site does.
    if (suspects.empty() && m_newestFirst.size() == 1 && !m_headCommit.empty())
        suspects = m_newestFirst;
    suspects = thoseThatEdited(edit, edit.site.file->path, std::move(suspects), 2);
    if (suspects.empty())
        return {};
    std::string commit = suspects.front();
    // A marker has no code by which to know it elsewhere.
    while (!edit.site.text().empty() && m_newestFirst.size() + (m_headCommit.empty() ? 1 : 0) > 1) {
        auto beyond = editBeyondMove(edit, commit);
        if (!beyond)
            break;
        commit = std::move(*beyond);
    }
    return commit.empty() ? Origin{Origin::Certainty::NotCommitted}
                          : Origin{Origin::Certainty::Exact, m_repository->describe(commit)};
} catch (const MissingObject&) {
    // Part of the history is missing, so any answer would be a guess.
    m_editors.reset();
    return {};
}

} // namespace crosshatch
