#include "app/workspace/review/review_change.h"

#include "app/workspace/review/review_context.h"
#include "models/domain/text.h"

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
            history.emplace(repository, baseCommit,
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

void addMissingResults(const Matrix& matrix, Review& review)
{
    const auto tally = [&](Change change, std::string_view noun) {
        std::vector<std::string> columns;
        for (const auto& column : matrix.columns()) {
            if (const auto count = column.changes[change]; count > 0)
                columns.push_back(counted(count, noun) + " on " + column.name);
        }
        return joined(columns, ", ");
    };
    if (const auto hidden = tally(Change::NotReported, "result"); !hidden.empty())
        review.limits.push_back("Reports are missing or damaged at the head, which hides " + hidden
                                + ".");
    if (const auto unknown = tally(Change::NoBaseline, "red cell"); !unknown.empty())
        review.limits.push_back("The base did not run the column or file of " + unknown
                                + ", so it is not known whether the change broke them.");
}

/// Else a wrong checkout would pass for one in which there is nothing to find.
void addMissingSources(const Matrix& matrix, Sources& head, Review& review)
{
    std::set<std::string_view> files;
    for (const CellAddress at : matrix.changedCells()) {
        if (matrix.after(at) && matrix.change(at) != Change::StillFailing)
            files.insert(matrix.spelling(at)->file);
    }
    std::erase_if(files, [&](std::string_view file) {
        return !file.ends_with(".py") || head.index().findFile(std::string(file));
    });
    if (!files.empty())
        review.limits.push_back("The sources lack " + counted(files.size(), "file")
                                + " whose results changed, such as " + std::string(*files.begin())
                                + ". Is this the right checkout?");
}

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
    std::vector<Finding> pieces;
    for (const auto find : {lostGuardFindings, droppedDeviceFindings, neverRunsFindings,
                            deviceMismatchFindings, staleXFailFindings, oldFailureFindings})
        std::ranges::move(find(context), std::back_inserter(pieces));
    review.findings = mergeFindings(comparison, std::move(pieces), selection);
    addMissingResults(comparison, review);
    if (context.head)
        addMissingSources(comparison, *context.head, review);

    for (Sources* side : {context.head, context.base}) {
        for (Diagnostic& warning : side ? side->takeWarnings() : std::vector<Diagnostic>()) {
            if (std::ranges::count(review.warnings, warning) == 0)
                review.warnings.push_back(std::move(warning));
        }
    }
    return review;
}

} // namespace crosshatch
