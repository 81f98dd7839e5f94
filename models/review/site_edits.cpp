// The part of ChangeHistory that finds the commit which wrote or took out a site.

#include "models/review/change_history.h"
#include "models/suite/plain_code.h"

#include <algorithm>
#include <iterator>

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

std::size_t ChangeHistory::copiesOf(const Location& site, const std::string& commit)
{
    const auto [known, isNew] = m_plainFiles.try_emplace({commit, site.file->path});
    auto& file = known->second;
    if (isNew) {
        const auto tree = commit == m_headCommit ? m_trees.front() : m_repository->treeAt(commit);
        if (const auto text = tree->read(site.file->path))
            file = plainCode(*text);
    }
    const auto code = plainCode(site.text());
    if (!file || code.empty())
        return file ? 1 : 0;
    std::size_t copies = 0;
    for (auto at = file->find(code); at != std::string::npos; at = file->find(code, at + 1))
        ++copies;
    return copies;
}

bool ChangeHistory::hasFewerCopiesOf(const Location& site)
{
    return copiesOf(site, m_headCommit) < copiesOf(site, m_baseCommit);
}

Origin ChangeHistory::editOf(const Location& site, bool isAdded)
try {
    const std::string& path = site.file->path;
    auto suspects = editorsOf(path);
    // A helper in another file may have changed what the site does.
    if (suspects.empty() && m_newestFirst.size() == 1 && !m_headCommit.empty())
        suspects = m_newestFirst;
    const auto keepThoseThatDidIt = [&](const auto& copiesAt) {
        if (suspects.size() < 2)
            return;
        std::vector<std::string> kept;
        std::ranges::copy_if(suspects, std::back_inserter(kept), [&](const std::string& commit) {
            const std::size_t before = copiesAt(parentOf(commit));
            return isAdded ? copiesAt(commit) > before : copiesAt(commit) < before;
        });
        suspects = std::move(kept);
    };
    keepThoseThatDidIt([&](const std::string& commit) { return copiesOf(site, commit); });
    if (suspects.size() > mostSuspectsRead)
        return {};
    keepThoseThatDidIt([&](const std::string& commit) {
        const Ledger& own = (isAdded ? m_head : m_base)->sitesIn(path, m_stop);
        const auto index = own.indexOf(site);
        const auto code = plainCode(site.text());
        return static_cast<std::size_t>(std::ranges::count_if(
            revisionAt(commit)->sitesIn(path, m_stop).sites, [&](const DeclaredSite& one) {
                return index && one.target == own.sites[*index].target
                       && plainCode(one.location.text()) == code;
            }));
    });
    if (suspects.empty())
        return {};
    return suspects.front().empty()
               ? Origin{Origin::Certainty::NotCommitted}
               : Origin{Origin::Certainty::Exact, m_repository->describe(suspects.front())};
} catch (const MissingObject&) {
    // Part of the history is missing, so any answer would be a guess.
    m_editors.reset();
    return {};
}

} // namespace crosshatch
