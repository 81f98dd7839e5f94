#include "app/usecases/results/review_change.h"

#include "importers/history/revision_range.h"
#include "models/review/review_context.h"

#include <algorithm>

namespace crosshatch {
namespace {

/// The sources of both runs, as far as the repository has them.
struct OpenedChange {
    OpenedChange(const Matrix& matrix, const ChangeSources& sources, Review& review,
                 const std::stop_token& stop)
    {
        if (sources.head.repository.empty()) {
            review.limits.emplace_back("No repository was given, so these are from the results "
                                       "alone, with no evidence or commits.");
            if (!sources.head.folders.empty())
                review.warnings.push_back({"--source", "has no effect without --repo"});
            return;
        }
        head.emplace(sources.head, matrix.head().info.commit);
        const RunInfo& baseRun = matrix.base()->info;
        const Repository repository(sources.head.repository);
        if (const auto baseCommit = findBase(repository, sources, baseRun, review);
            !baseCommit.empty()) {
            SourceOptions options = sources.head;
            options.revision = baseCommit;
            base.emplace(options, "");
            auto revision = sources.headRevisionOf(matrix.head().info);
            if (revision.empty() && repository.workingTree().empty())
                revision = "HEAD";
            history.emplace(commitHistoryOf(repository), baseCommit,
                            revision.empty() ? "" : repository.resolve(revision), head->trees(),
                            stop);
            if (history->goesBack())
                review.limits.emplace_back("The head's commit is an ancestor of the base's. Were "
                                           "the runs given in the wrong order?");
        } else {
            lone.emplace(head->trees());
        }
    }

    static std::string findBase(const Repository& repository, const ChangeSources& sources,
                                const RunInfo& run, Review& review)
    {
        if (!sources.baseRevision.empty())
            return sources.givenBaseIn(repository);
        try {
            if (!run.commit.empty())
                return repository.resolve(run.commit);
            review.limits.push_back("The run " + run.name + " has no commit");
        } catch (const Error&) {
            review.limits.push_back("The repository lacks " + run.commit + ", the commit of "
                                    + run.name);
        }
        review.limits.back() +=
            ", so old guards and the commits to blame are unknown. Set its commit to see them.";
        return "";
    }

    std::optional<Sources> head;
    std::optional<Sources> base;
    std::optional<ChangeHistory> history;
    /// The head, where there is no history to hold it.
    std::optional<Revision> lone;
};

} // namespace

Review reviewChange(const Matrix& comparison, const ChangeSources& sources,
                    const Selection* selection, const std::stop_token& stop)
{
    if (!comparison.base())
        throw Error("a review needs a base run to compare with");
    Review review;
    OpenedChange change(comparison, sources, review, stop);
    const auto pointerTo = [](auto& optional) { return optional ? &*optional : nullptr; };
    const ReviewContext context{comparison,
                                stop,
                                pointerTo(change.head),
                                change.history ? &change.history->head() : pointerTo(change.lone),
                                pointerTo(change.base),
                                pointerTo(change.history)};
    addFindings(review, context, selection);

    for (SuiteSources* side : {context.head, context.base}) {
        for (Diagnostic& warning : side ? side->takeWarnings({}) : std::vector<Diagnostic>()) {
            if (std::ranges::count(review.warnings, warning) == 0)
                review.warnings.push_back(std::move(warning));
        }
    }
    return review;
}

} // namespace crosshatch
