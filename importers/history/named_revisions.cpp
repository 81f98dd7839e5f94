#include "importers/history/named_revisions.h"

#include "importers/history/checkout.h"
#include "importers/history/git_handles.h"

#include <algorithm>
#include <functional>
#include <memory>

namespace crosshatch {
namespace {

using GitReference = std::unique_ptr<git_reference, git::Deleter<git_reference_free>>;
using GitReferences =
    std::unique_ptr<git_reference_iterator, git::Deleter<git_reference_iterator_free>>;

} // namespace

std::vector<NamedRevision> listRevisions(const Repository& repository, const std::stop_token& stop)
{
    constexpr std::size_t longestLog = 2000;
    using enum NamedRevision::Kind;
    std::vector<NamedRevision> revisions;
    const auto all = git::make<GitReferences>(git_reference_iterator_new, repository.handle());
    if (!all)
        throw Error("the branches and tags cannot be listed: " + git::lastError());
    while (const auto reference = git::make<GitReference>(git_reference_next, all.get())) {
        throwIfStopped(stop);
        const bool isTag = git_reference_is_tag(reference.get()) != 0;
        if (!isTag && git_reference_is_branch(reference.get()) == 0
            && git_reference_is_remote(reference.get()) == 0)
            continue;
        // A tag may name a file or a tree.
        if (const auto commit =
                git::make<git::Object>(git_reference_peel, reference.get(), GIT_OBJECT_COMMIT))
            revisions.push_back({isTag ? Tag : Branch, git_reference_shorthand(reference.get()),
                                 repository.describe(git::hex(*git_object_id(commit.get())))});
    }
    std::ranges::stable_sort(revisions, std::greater(),
                             [](const NamedRevision& one) { return one.commit.authoredAt; });

    const auto most = revisions.size() + longestLog;
    for (auto id = repository.head().value_or("");
         revisions.size() < most && !id.empty() && hasCommit(repository, id);) {
        throwIfStopped(stop);
        revisions.push_back({Commit, id, repository.describe(id)});
        const auto parents = repository.parentsOf(id);
        id = parents.empty() ? "" : parents.front();
    }
    return revisions;
}

bool hasTag(const Repository& repository, const std::string& name)
{
    const auto path = "refs/tags/" + name;
    return git::make<GitReference>(git_reference_lookup, repository.handle(), path.c_str())
           != nullptr;
}

} // namespace crosshatch
