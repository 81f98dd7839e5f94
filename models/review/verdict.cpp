#include "models/review/verdict.h"

#include "models/domain/text.h"
#include "models/triage/query/selection.h"

#include <cstdint>
#include <string_view>

namespace crosshatch {
namespace {

/// A choice of whole columns leaves the others out of the question. Any other filter does not,
/// since what it asks for may be among the results that are missing.
std::vector<bool> columnsInQuestion(const Matrix& matrix, const Selection* selection)
{
    std::vector<bool> chosen(matrix.columnCount(), selection == nullptr);
    if (!selection)
        return chosen;
    selection->forEachCell([&](CellAddress at) { chosen[at.column] = true; });
    std::size_t results = 0;
    for (CellAddress at; at.row < matrix.rowCount(); ++at.row) {
        for (at.column = 0; at.column < matrix.columnCount(); ++at.column)
            results += chosen[at.column] && (matrix.before(at) || matrix.after(at)) ? 1 : 0;
    }
    if (results == 0 || results != selection->resultCount())
        chosen.assign(chosen.size(), true);
    return chosen;
}

std::vector<std::string> gapsOfComparison(const Matrix& matrix, const std::vector<bool>& chosen)
{
    std::vector<std::string> gaps;
    std::vector<std::string> hidden;
    std::vector<std::string> unjudged;
    for (std::uint32_t at = 0; at < matrix.columnCount(); ++at) {
        const Matrix::ColumnView& column = matrix.columns()[at];
        const auto missing = column.changes[Change::NotReported];
        const auto red = column.changes[Change::NoBaseline];
        if (!chosen[at])
            continue;
        if (!column.head)
            gaps.push_back("The head has no results on " + column.name + ", where the base has "
                           + std::to_string(missing) + ".");
        else if (missing > 0)
            hidden.push_back(counted(missing, "result") + " on " + column.name);
        if (!column.base)
            gaps.push_back("The base has no results on " + column.name
                           + (red == 0 ? ", so it has no baseline."
                                       : ", so it is not known whether the change broke its "
                                             + counted(red, "red cell") + "."));
        else if (red > 0)
            unjudged.push_back(counted(red, "red cell") + " on " + column.name);
    }
    if (!hidden.empty())
        gaps.push_back("Reports are missing or damaged at the head, which hides "
                       + joined(hidden, ", ") + ".");
    if (!unjudged.empty())
        gaps.push_back("The base did not run the files of " + joined(unjudged, ", ")
                       + ", so it is not known whether the change broke them.");
    return gaps;
}

} // namespace

ChangeVerdict verdictOnChange(const Matrix& comparison, const Selection* selection)
{
    std::vector<ChangeCounts> counts(comparison.columnCount());
    for (const CellAddress at : comparison.changedCells()) {
        if (!selection || selection->keeps(at))
            ++counts[at.column][comparison.change(at)];
    }
    const auto tally = [&](Change change, std::string_view noun, std::vector<std::string>& parts) {
        std::size_t total = 0;
        std::vector<std::string_view> columns;
        for (std::size_t at = 0; at < counts.size(); ++at) {
            total += counts[at][change];
            if (counts[at][change] > 0)
                columns.emplace_back(comparison.columns()[at].name);
        }
        if (total > 0)
            parts.push_back(counted(total, noun) + " on " + joined(columns, ", "));
    };
    std::vector<std::string> broken;
    tally(Change::Regression, "regression", broken);
    tally(Change::NewFailure, "new failure", broken);
    std::vector<std::string> lost;
    tally(Change::Muted, "muted cell", lost);
    tally(Change::Vanished, "vanished cell", lost);

    ChangeVerdict verdict{"",
                          gapsOfComparison(comparison, columnsInQuestion(comparison, selection))};
    if (!broken.empty())
        verdict.headline = joined(broken, "; ") + ".";
    else if (comparison.rowCount() == 0 || (selection && selection->resultCount() == 0))
        verdict.headline = "There is no result to judge.";
    else if (!verdict.gaps.empty())
        verdict.headline = "Incomplete: some results cannot be compared. The others show no "
                           "regression and no new failure.";
    else
        verdict.headline = "No regression and no new failure.";
    if (!lost.empty())
        verdict.headline += " Less is tested: " + joined(lost, "; ") + ".";
    return verdict;
}

} // namespace crosshatch
