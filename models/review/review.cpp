#include "models/review/review.h"

#include "models/domain/text.h"
#include "models/review/review_context.h"

#include <algorithm>

namespace crosshatch {
namespace {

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
void addMissingSources(const Matrix& matrix, SuiteSources& head, Review& review)
{
    std::set<std::string_view> files;
    for (const CellAddress at : matrix.changedCells()) {
        if (matrix.after(at) && matrix.change(at) != Change::StillFailing)
            files.insert(matrix.nameForm(at)->file);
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

void addFindings(Review& review, const ReviewContext& context, const Selection* selection)
{
    std::vector<Finding> pieces;
    for (const auto find : {lostGuardFindings, droppedDeviceFindings, neverRunsFindings,
                            deviceMismatchFindings, staleXFailFindings, oldFailureFindings})
        std::ranges::move(find(context), std::back_inserter(pieces));
    review.findings = mergeFindings(context.matrix, std::move(pieces), selection);
    addMissingResults(context.matrix, review);
    if (context.head)
        addMissingSources(context.matrix, *context.head, review);
}

} // namespace crosshatch
