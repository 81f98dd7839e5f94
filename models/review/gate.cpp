#include "models/review/gate.h"

#include "models/domain/text.h"

#include <algorithm>

namespace crosshatch {
namespace {

/// Such a query matches no result only by a slip, while "change:broken" does so on a good day.
bool asksOnlyForNames(const Query& query)
{
    using enum Query::Kind;
    constexpr std::array kinds{All, Any, Not, Word, Name, File, Class, Op, Dtype, Device};
    return std::ranges::count(kinds, query.kind) > 0
           && std::ranges::all_of(query.operands, asksOnlyForNames);
}

std::string describeMissing(const Matrix& matrix, const std::vector<CellAddress>& cells)
{
    std::map<std::uint32_t, std::pair<std::size_t, std::set<ReportId>>> byColumn;
    for (const CellAddress at : cells) {
        ++byColumn[at.column].first;
        byColumn[at.column].second.insert(matrix.before(at).report);
    }
    std::vector<std::string> parts;
    for (const auto& [column, missing] : byColumn) {
        const auto& [count, reports] = missing;
        const Matrix::ColumnView& view = matrix.columns()[column];
        std::string source = "the whole column";
        if (view.head) {
            source =
                "the base has them in " + matrix.base()->texts.reports[raw(*reports.begin())].path;
            source +=
                reports.size() > 1 ? " and " + counted(reports.size() - 1, "other report") : "";
        }
        parts.push_back(std::to_string(count) + " on " + view.name + " (" + source + ")");
    }
    return "the head has no result for " + counted(cells.size(), "cell")
           + " that the base had green: " + joined(parts, ", ");
}

} // namespace

GateVerdict judgeChanges(const Matrix& matrix, const Selection* selection,
                         std::span<const Change> failOn, bool allowsMissing)
{
    const auto isGated = [&](Change change) { return std::ranges::count(failOn, change) > 0; };
    GateVerdict verdict;
    std::vector<CellAddress> missing;
    for (const CellAddress at : matrix.changedCells()) {
        if (selection && !selection->keeps(at))
            continue;
        const Change change = matrix.change(at);
        verdict.fails |=
            isGated(change) || (change == Change::NoBaseline && isGated(Change::NewFailure));
        if (change == Change::NotReported && isGreen(matrix.before(at).outcome))
            missing.push_back(at);
    }
    if (!missing.empty() && isGated(Change::Regression) && !allowsMissing)
        return {true, describeMissing(matrix, missing)};
    return verdict;
}

void requireSomethingToJudge(const Matrix& matrix, const Query& filter, const Selection* selection)
{
    if (matrix.rowCount() == 0
        && std::ranges::none_of(matrix.head().texts.reports, &ReportInfo::partial))
        throw Error("neither run holds a result, so --fail-on has nothing to judge");
    if (selection && selection->resultCount() == 0 && asksOnlyForNames(filter))
        throw Error("no test matches the filter, so --fail-on has nothing to judge");
}

} // namespace crosshatch
