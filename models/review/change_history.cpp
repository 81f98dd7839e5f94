#include "models/review/change_history.h"

#include <algorithm>
#include <iterator>

namespace crosshatch {
namespace {

/// Each may hold a suite's whole parsed table of operators.
constexpr std::size_t mostRevisionsKept = 24;

} // namespace

ChangeHistory::ChangeHistory(std::unique_ptr<CommitHistory> repository, const std::string& base,
                             const std::string& head, SourceTrees headTrees, std::stop_token stop)
    : m_repository(std::move(repository)),
      m_baseCommit(base),
      m_headCommit(head),
      m_trees(std::move(headTrees)),
      m_stop(std::move(stop)),
      m_head(std::make_shared<Revision>(m_trees))
{
    m_base = revisionAt(base);
    const auto tip = head.empty() ? m_repository->head().value_or(base) : head;
    m_newestFirst = m_repository->commitsBetween(base, tip, m_stop);
    m_commits.insert(m_newestFirst.begin(), m_newestFirst.end());
}

std::shared_ptr<Revision> ChangeHistory::revisionAt(const std::string& commit)
{
    if (commit == m_headCommit)
        return m_head;
    if (commit == m_baseCommit && m_base)
        return m_base;
    if (!m_revisions.contains(commit) && m_revisions.size() >= mostRevisionsKept)
        m_revisions.erase(m_revisions.begin());
    auto& revision = m_revisions[commit];
    if (!revision) {
        SourceTrees trees = m_trees;
        trees.front() = m_repository->treeAt(commit);
        revision = std::make_shared<Revision>(trees);
    }
    return revision;
}

const std::vector<std::string>& ChangeHistory::changedPaths(const std::string& before,
                                                            const std::string& after)
{
    const std::pair key(before, after);
    if (m_changedPaths.contains(key))
        return m_changedPaths[key];
    auto paths = m_repository->changedPaths(before, after);
    // Git's diff passes over the files that it does not track yet.
    if (after.empty())
        std::ranges::set_difference(m_trees.front()->files(), m_repository->treeAt(before)->files(),
                                    std::back_inserter(paths));
    std::ranges::sort(paths);
    paths.erase(std::ranges::unique(paths).begin(), paths.end());
    return m_changedPaths[key] = std::move(paths);
}

std::set<std::string> ChangeHistory::changedFiles()
{
    const auto& paths = changedPaths(m_baseCommit, m_headCommit);
    return {paths.begin(), paths.end()};
}

std::optional<TestPlace> ChangeHistory::successorOf(const TestPlace& place)
{
    if (m_head->find(place, m_stop))
        return place;
    const auto places =
        m_head->placesBeyond(*m_base, changedPaths(m_baseCommit, m_headCommit), place.function);
    return places.size() == 1 ? std::optional(places.front()) : std::nullopt;
}

std::optional<GeneratedTest> ChangeHistory::follow(std::vector<TestPlace>& places,
                                                   Revision& earlier, const Revision& later,
                                                   const std::vector<std::string>& changed)
{
    for (const TestPlace& place : places) {
        if (auto test = earlier.find(place, m_stop))
            return test;
    }
    // A place that it had neither at the base nor at the head.
    auto left = earlier.placesBeyond(later, changed, places.front().function);
    if (left.size() > 1) {
        std::erase_if(left, [&](const TestPlace& place) {
            return std::ranges::count(places, place.className, &TestPlace::className) == 0;
        });
    }
    if (left.size() != 1)
        return std::nullopt;
    places.insert(places.end() - (places.size() > 1 ? 1 : 0), left.front());
    return earlier.find(left.front(), m_stop);
}

Origin ChangeHistory::since(std::vector<TestPlace> places, const Claim& holds)
{
    std::shared_ptr<Revision> known = m_head;
    if (const auto test = m_head->find(places.front(), m_stop); !test || !holds(*test, *m_head))
        return {};
    // The revision that shows the claim to hold at the parent, or null if it does not.
    const auto holdingAt = [&](const std::string& parent, const std::string& commit) {
        const auto& changed = changedPaths(parent, commit);
        if (!commit.empty()
            && std::ranges::none_of(changed, [&](auto& path) { return known->hasRead(path); }))
            return known;
        auto revision = revisionAt(parent);
        const auto test = follow(places, *revision, *known, changed);
        return test && holds(*test, *revision) ? revision : nullptr;
    };

    std::string commit = m_headCommit;
    try {
        if (commit.empty()) {
            const auto tip = m_repository->head().value_or(m_baseCommit);
            known = holdingAt(tip, "");
            if (!known)
                return {Origin::Certainty::NotCommitted};
            commit = tip;
        }
        while (contains(commit)) {
            throwIfStopped(m_stop);
            const auto parents = m_repository->parentsOf(commit);
            std::size_t heldOutside = 0;
            const auto next = std::ranges::find_if(parents, [&](const std::string& parent) {
                const auto earlier = holdingAt(parent, commit);
                if (earlier && contains(parent))
                    known = earlier;
                heldOutside += earlier && !contains(parent) ? 1 : 0;
                return earlier && contains(parent);
            });
            if (next != parents.end())
                commit = *next;
            else if (heldOutside == 0)
                return {Origin::Certainty::Exact, m_repository->describe(commit)};
            else
                break;
        }
    } catch (const MissingObject&) {
        if (contains(commit))
            return {Origin::Certainty::AtOrBefore, m_repository->describe(commit)};
    }
    return {};
}

Origin ChangeHistory::soleEditOf(const std::vector<TestPlace>& places)
{
    const auto wordsOf = [&](const GeneratedTest& test, Revision& revision) {
        return revision.normalizer().of(test.function->location, m_stop).words;
    };
    const auto now = m_head->find(places.front(), m_stop);
    const auto before = m_base->find(places.back(), m_stop);
    if (!now)
        return {};
    const auto newWords = wordsOf(*now, *m_head);
    const auto oldWords = before ? wordsOf(*before, *m_base) : "";
    if (newWords == oldWords)
        return {};
    const Origin first =
        since(places, [&](auto& test, Revision& at) { return wordsOf(test, at) != oldWords; });
    const Origin last =
        since(places, [&](auto& test, Revision& at) { return wordsOf(test, at) == newWords; });
    return first.certainty == last.certainty && first.commit.id == last.commit.id ? first
                                                                                  : Origin{};
}

} // namespace crosshatch
