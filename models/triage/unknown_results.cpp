#include "models/triage/unknown_results.h"

#include "models/domain/text.h"

#include <algorithm>
#include <tuple>

namespace crosshatch {
namespace {

/// The columns in which the base has results of each of these files.
using ColumnsOfFiles = std::map<std::string_view, std::set<std::uint32_t>>;

TestGroup groupAtBase(const Matrix& matrix, std::uint32_t row)
{
    return matrix.catalog().placeOf(matrix.rows()[row].baseTest);
}

void findColumnsAtBase(const Matrix& matrix, ColumnsOfFiles& files)
{
    std::optional<GroupId> group;
    auto file = files.end();
    for (CellAddress at; at.row < matrix.rowCount(); ++at.row) {
        if (const auto own = matrix.catalog().groupOf(matrix.rows()[at.row].baseTest);
            own != group) {
            group = own;
            file = files.find(matrix.catalog().group(own).file);
        }
        for (const std::uint32_t column : matrix.columnsOf(at.row)) {
            if (file != files.end() && matrix.before({at.row, column}))
                file->second.insert(column);
        }
    }
}

/// A source that lists only failures says that the base ran, without naming what passed.
bool baseListsOnlyFailures(const Matrix& matrix, const Matrix::ColumnView& column)
{
    const auto& name = column.base ? column.base->name() : column.name;
    return std::ranges::any_of(matrix.base()->texts.reports, [&](const ReportInfo& report) {
        return report.partial && !report.damaged && std::ranges::count(report.columns, name) > 0;
    });
}

/// Runners report a file that cannot be collected under its dotted name.
bool standsForFile(const TestGroup& group, std::string_view name)
{
    return name == "setUpModule"
           || (group.className.empty() && !group.file.empty()
               && replaced(name, '.', '/').ends_with(beforeLast(group.file, '.')));
}

} // namespace

std::vector<CellAddress> cellsWithoutBaseline(const Matrix& matrix, const FileTest& baseHadFile)
{
    auto cells = matrix.cellsThat({Change::NewFailure});
    std::erase_if(cells, [&](CellAddress at) { return static_cast<bool>(matrix.before(at)); });
    if (cells.empty())
        return cells;
    ColumnsOfFiles files;
    for (const CellAddress at : cells)
        files[groupAtBase(matrix, at.row).file];
    findColumnsAtBase(matrix, files);

    std::map<std::pair<std::uint32_t, std::string_view>, bool> answers;
    const auto hasBaseline = [&](std::uint32_t column, std::string_view file) {
        const Matrix::ColumnView& view = matrix.columns()[column];
        if (files[file].contains(column) || baseListsOnlyFailures(matrix, view))
            return true;
        const bool hadFile =
            !file.empty() && (!files[file].empty() || (baseHadFile && baseHadFile(file)));
        return view.base && !hadFile;
    };
    std::erase_if(cells, [&](CellAddress at) {
        const auto file = groupAtBase(matrix, at.row).file;
        const auto [answer, isNew] = answers.try_emplace({at.column, file});
        if (isNew)
            answer->second = hasBaseline(at.column, file);
        return answer->second;
    });
    return cells;
}

std::vector<CellAddress> cellsBehindBrokenSetUp(const Matrix& matrix)
{
    std::set<std::tuple<std::uint32_t, std::string_view, std::string_view>> broken;
    for (const CellAddress at : matrix.cellsThat({Change::NewFailure, Change::StillFailing})) {
        const TestGroup group = matrix.catalog().group(matrix.groupOf(at.row));
        const auto name = matrix.catalog().name(matrix.rows()[at.row].test);
        if (standsForFile(group, name))
            broken.emplace(at.column, group.file, "");
        else if (name == "setUpClass")
            broken.emplace(at.column, group.file, group.className);
    }
    if (broken.empty())
        return {};
    auto cells = matrix.cellsThat({Change::Vanished});
    std::erase_if(cells, [&](CellAddress at) {
        const TestGroup group = matrix.catalog().group(matrix.groupOf(at.row));
        return !broken.contains({at.column, group.file, ""})
               && !broken.contains({at.column, group.file, group.className});
    });
    return cells;
}

} // namespace crosshatch
