#include "app/workspace/sources.h"

#include "app/workspace/tracing.h"
#include "importers/history/origin_finder.h"
#include "importers/history/revision_tree.h"
#include "importers/skips/folder_tree.h"

namespace crosshatch {

Sources::Sources(const SourceOptions& options, const std::string& runCommit)
{
    const Repository repository(options.repository);
    auto revision = options.revision.empty() ? runCommit : options.revision;
    if (revision.empty() && repository.workingTree().empty())
        revision = "HEAD";
    m_revisionLabel = revision.empty() ? "the working tree" : revision;

    const auto commit = revision.empty() ? "" : repository.resolve(revision);
    if (commit.empty())
        m_trees.push_back(std::make_shared<FolderTree>(repository.workingTree()));
    else
        m_trees.push_back(std::make_shared<RevisionTree>(repository, commit));
    for (const auto& folder : options.folders)
        m_trees.push_back(std::make_shared<FolderTree>(folder));
    m_index = std::make_unique<TestIndex>(m_trees);
    m_origins = std::make_unique<OriginFinder>(repository, commit, m_trees.front());
}

Sources::~Sources() = default;

Explanation Sources::explain(const Matrix& matrix, CellAddress at, const std::stop_token& stop)
{
    const auto [test, failure] = traceCell(*m_index, matrix, at, stop);
    return test ? explainOutcome(*test, matrix.after(at).outcome, matrix.message(at))
                : Explanation{{}, failure};
}

void Sources::addOrigins(Explanation& explanation, const std::stop_token& stop)
{
    for (Cause& cause : explanation.causes)
        cause.origin = m_origins->find(cause.site.location, stop);
}

std::vector<Diagnostic> Sources::takeWarnings()
{
    const auto& all = m_index->warnings();
    const auto fresh = std::span(all).subspan(m_warningsTaken);
    m_warningsTaken = all.size();
    return {fresh.begin(), fresh.end()};
}

} // namespace crosshatch
