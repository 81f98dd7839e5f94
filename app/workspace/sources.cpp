#include "app/workspace/sources.h"

#include "app/workspace/tracing.h"
#include "importers/history/links.h"
#include "importers/history/origin_finder.h"
#include "importers/history/revision_tree.h"
#include "importers/skips/folder_tree.h"

#include <algorithm>

namespace crosshatch {

Sources::Sources(const SourceOptions& options, const std::string& runCommit)
    : m_folder(options.repository)
{
    auto revision = options.revision.empty() ? runCommit : options.revision;
    std::optional<Repository> repository;
    std::error_code unknown;
    if (!options.mayLackGit || !revision.empty() || exists(m_folder / ".git", unknown)
        || exists(m_folder / "objects", unknown))
        repository.emplace(m_folder);
    if (revision.empty() && repository && repository->workingTree().empty())
        revision = "HEAD";
    m_revisionLabel = revision.empty() ? "the working tree" : revision;

    if (revision.empty()) {
        m_trees.push_back(
            std::make_shared<FolderTree>(repository ? repository->workingTree() : m_folder));
    } else {
        m_commit = repository->resolve(revision);
        m_trees.push_back(std::make_shared<RevisionTree>(*repository, m_commit));
    }
    for (const auto& folder : options.folders)
        m_trees.push_back(std::make_shared<FolderTree>(folder));
    m_index = std::make_unique<TestIndex>(m_trees);
    if (repository) {
        m_origins = std::make_unique<OriginFinder>(*repository, m_commit, m_trees.front());
        m_projectPage = repository->projectPage();
    }
}

Sources::~Sources() = default;

SourceTrees Sources::treesForAnotherThread() const
{
    SourceTrees trees = m_trees;
    if (!m_commit.empty())
        trees.front() = std::make_shared<RevisionTree>(Repository(m_folder), m_commit);
    return trees;
}

Explanation Sources::explain(const Matrix& matrix, CellAddress at, const std::stop_token& stop)
{
    const Outcome outcome = matrix.after(at).outcome;
    if (outcome == Outcome::Absent
        && (!matrix.columns()[at.column].head || matrix.change(at) == Change::NotReported))
        return {{}, "the report that would hold it is missing or damaged"};
    const auto [test, failure, listed] = traceCell(*m_index, matrix, at, stop);
    if (test)
        return explainOutcome(*test, outcome, matrix.message(at));
    auto causes = causesAmong(listed, outcome, matrix.message(at));
    const bool isOpen = causes.empty() && (hasCause(outcome) || outcome == Outcome::Absent);
    return {std::move(causes), isOpen ? failure : ""};
}

void Sources::addOrigins(Explanation& explanation, const std::stop_token& stop)
{
    for (Cause& cause : explanation.causes)
        cause.origin = originsOf({&cause.site.location, 1}, stop).front();
}

std::vector<Origin> Sources::originsOf(std::span<const Location> sites, const std::stop_token& stop)
{
    std::vector<Origin> origins;
    for (const Location& site : sites)
        origins.push_back(m_origins ? m_origins->find(site, stop) : Origin{});
    return origins;
}

std::vector<Link> Sources::linksOf(const SkipSite& site) const
{
    const Location& at = site.location;
    return linksIn(std::string(at.text()) + " " + commentOf(at),
                   at.file->inRepository ? m_projectPage : "");
}

std::vector<Diagnostic> Sources::takeWarnings(std::vector<Diagnostic> others)
{
    const auto& all = m_index->warnings();
    const auto fresh = std::span(all).subspan(m_warningsTaken);
    m_warningsTaken = all.size();
    for (const Diagnostic& warning : fresh) {
        if (std::ranges::count(others, warning) == 0)
            others.push_back(warning);
    }
    return others;
}

} // namespace crosshatch
