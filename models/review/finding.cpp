#include "models/review/finding.h"

#include "models/domain/text.h"
#include "models/triage/query/selection.h"

#include <algorithm>

namespace crosshatch {

void addFindingSources(std::vector<FindingSource>& findingSources,
                       const std::vector<FindingSource>& more)
{
    for (const FindingSource& findingSource : more) {
        const auto isSame = [&](const FindingSource& known) {
            return known.atBase == findingSource.atBase
                   && known.location.begin == findingSource.location.begin
                   && known.location.file->path == findingSource.location.file->path;
        };
        if (std::ranges::none_of(findingSources, isSame))
            findingSources.push_back(findingSource);
    }
}

std::string Finding::commit() const
{
    return origin.certainty == Origin::Certainty::Exact ? origin.commit.id : "";
}

std::string describeCells(const Matrix& matrix, std::span<const CellAddress> cells)
{
    const TestCatalog& catalog = matrix.catalog();
    std::set<TestId> tests;
    std::set<GroupId> groups;
    std::set<std::string_view> devices;
    for (const CellAddress at : cells) {
        tests.insert(matrix.rows()[at.row].test);
        groups.insert(catalog.groupOf(matrix.rows()[at.row].test));
        devices.insert(matrix.columns()[at.column].name);
    }
    std::string text = tests.size() == 1 ? std::string(catalog.name(*tests.begin()))
                                         : counted(tests.size(), "test");
    if (groups.size() == 1) {
        const TestGroup group = catalog.group(*groups.begin());
        if (const auto owner = group.className.empty() ? group.file : group.className;
            !owner.empty())
            text.append(" of ").append(owner);
    } else {
        text += " in " + std::to_string(groups.size()) + " classes";
    }
    return text + " on " + joined(devices, ", ");
}

std::vector<Finding> mergeFindings(const Matrix& matrix, std::vector<Finding> pieces,
                                   const Selection* selection)
{
    std::vector<Finding> findings;
    std::map<std::tuple<FindingKind, std::string, std::string>, std::size_t> byCause;
    for (Finding& piece : pieces) {
        if (selection)
            std::erase_if(piece.cells, [&](CellAddress at) { return !selection->keeps(at); });
        if (piece.cells.empty())
            continue;
        const auto [known, isNew] =
            byCause.try_emplace({piece.kind, piece.cause, piece.origin.commit.id}, findings.size());
        if (isNew)
            findings.push_back({piece.kind, {}, piece.detail, {}, piece.origin, true, piece.cause});
        Finding& finding = findings[known->second];
        finding.cells.insert(finding.cells.end(), piece.cells.begin(), piece.cells.end());
        finding.certain = finding.certain && piece.certain;
        finding.originIsLikely = finding.originIsLikely || piece.originIsLikely;
        addFindingSources(finding.findingSources, piece.findingSources);
    }
    for (Finding& finding : findings) {
        std::ranges::sort(finding.cells);
        finding.cells.erase(std::ranges::unique(finding.cells).begin(), finding.cells.end());
        finding.message = describeCells(matrix, finding.cells) + ": " + finding.detail;
    }
    std::ranges::sort(findings, [](const Finding& left, const Finding& right) {
        return std::tuple(left.kind, right.cells.size(), left.cells.front(), left.cause)
               < std::tuple(right.kind, left.cells.size(), right.cells.front(), right.cause);
    });
    return findings;
}

} // namespace crosshatch
