#include "models/review/review.h"

#include "models/domain/parallel.h"
#include "models/domain/text.h"
#include "models/review/review_context.h"
#include "models/review/verdict.h"
#include "models/triage/failures/frame_sources.h"
#include "models/triage/query/selection.h"

#include <algorithm>
#include <iterator>
#include <set>
#include <span>

namespace crosshatch {
namespace {

/// Those of `cells` that the selection keeps, and that none of the pieces has.
std::vector<CellAddress> unexplainedAmong(std::vector<CellAddress> cells,
                                          const std::vector<Finding>& pieces,
                                          const Selection* selection)
{
    std::set<CellAddress> explained;
    for (const Finding& piece : pieces) {
        if (piece.kind != FindingKind::BrokenAtBase)
            explained.insert(piece.cells.begin(), piece.cells.end());
    }
    std::erase_if(cells, [&](CellAddress at) {
        return explained.contains(at) || (selection && !selection->keeps(at));
    });
    return cells;
}

/// Else a wrong checkout would pass for one in which there is nothing to find.
void addMissingSources(const Matrix& matrix, SuiteSources& head, Review& review)
{
    std::set<std::string_view> files;
    for (const CellAddress at : matrix.changedCells()) {
        if (matrix.after(at) && matrix.change(at) != Change::StillFailing)
            files.insert(matrix.nameForm(at)->file);
    }
    const FrameSources sources(head.trees());
    std::erase_if(files, [&](std::string_view file) {
        return !file.ends_with(".py") || sources.hasFile(replaced(file, '\\', '/'));
    });
    if (!files.empty())
        review.limits.push_back("The sources lack " + counted(files.size(), "file")
                                + " whose results changed, such as " + std::string(*files.begin())
                                + ". Is this the right checkout?");
}

} // namespace

void addFindings(Review& review, const ReviewContext& context, const Selection* selection)
{
    std::vector<Finding> pieces;
    std::vector<CellAddress> silenced;
    const auto changedFiles =
        context.history ? context.history->changedFiles() : std::set<std::string>();
    forEachInParallel(context.history ? 2 : 1, [&](std::size_t task) {
        if (task == 1) {
            silenced = cellsThatMayHaveLostEntries(context, changedFiles);
            return;
        }
        for (const auto find : {lostGuardFindings, droppedDeviceFindings, neverRunsFindings,
                                deviceMismatchFindings, staleXFailFindings, oldFailureFindings})
            std::ranges::move(find(context), std::back_inserter(pieces));
    });
    std::ranges::move(removedEntryFindings(context, unexplainedAmong(silenced, pieces, selection)),
                      std::back_inserter(pieces));
    const Matrix& matrix = context.matrix;
    const auto broken = matrix.cellsThat({Change::Regression, Change::NewFailure});
    std::ranges::move(newFailureFindings(context, unexplainedAmong(broken, pieces, selection)),
                      std::back_inserter(pieces));
    review.findings = mergeFindings(matrix, std::move(pieces), selection);

    ChangeVerdict verdict = verdictOnChange(matrix, selection);
    review.verdict = std::move(verdict.headline);
    review.limits.insert(review.limits.begin(), verdict.gaps.begin(), verdict.gaps.end());
    if (context.head)
        addMissingSources(context.matrix, *context.head, review);
}

std::vector<Finding> withOldFailuresFolded(std::vector<Finding> findings)
{
    const auto first = std::ranges::find(findings, FindingKind::BrokenAtBase, &Finding::kind);
    if (first == findings.end())
        return findings;
    Finding folded{FindingKind::BrokenAtBase};
    for (const Finding& finding : std::span(first, findings.end()))
        folded.cells.insert(folded.cells.end(), finding.cells.begin(), finding.cells.end());
    std::ranges::sort(folded.cells);
    folded.detail = "failing at the base too, from "
                    + counted(static_cast<std::size_t>(findings.end() - first), "cause")
                    + "; this change is not to blame";
    folded.message = counted(folded.cells.size(), "cell") + ": " + folded.detail;
    findings.erase(first, findings.end());
    findings.push_back(std::move(folded));
    return findings;
}

} // namespace crosshatch
