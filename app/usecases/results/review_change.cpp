#include "app/usecases/results/review_change.h"

#include "importers/history/revision_range.h"
#include "models/review/review_context.h"

namespace crosshatch {
namespace {

/// Empty if it is not known, which then is one of the review's limits.
std::string commitOfBase(const Repository& repository, const ChangeSources& sources,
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

} // namespace

Review reviewChange(const Matrix& comparison, const ChangeSources& sources,
                    const Selection* selection, const std::stop_token& stop)
{
    if (!comparison.base())
        throw Error("a review needs a base run to compare with");
    Review review;
    if (sources.head.repository.empty()) {
        review.limits.emplace_back("No repository was given, so these are from the results "
                                   "alone, with no evidence or commits.");
        if (!sources.head.folders.empty())
            review.warnings.push_back({"--source", "has no effect without --repo"});
        addFindings(review, {comparison, stop}, selection);
        return review;
    }

    Sources head(sources.head, &comparison);
    std::optional<Sources> base;
    const Repository repository(sources.head.repository);
    SourceOptions ofBase = sources.head;
    ofBase.revision = commitOfBase(repository, sources, comparison.base()->info, review);
    if (ofBase.revision.empty()) {
        Revision alone(head.trees());
        addFindings(review, {comparison, stop, &head, &alone}, selection);
    } else {
        base.emplace(ofBase, "");
        ChangeHistory history(commitHistoryOf(repository), ofBase.revision,
                              sources.headIn(repository, comparison.head().info), head.trees(),
                              stop);
        if (history.goesBack())
            review.limits.emplace_back("The head's commit is an ancestor of the base's. Were "
                                       "the runs given in the wrong order?");
        addFindings(review, {comparison, stop, &head, &history.head(), &*base, &history},
                    selection);
    }
    review.warnings = head.takeWarnings(review.warnings);
    if (base)
        review.warnings = base->takeWarnings(review.warnings);
    return review;
}

} // namespace crosshatch
