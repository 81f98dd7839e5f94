#include "models/documents/cell_grid.h"

#include "models/documents/printable.h"
#include "models/documents/records.h"
#include "models/domain/text.h"
#include "models/triage/failures/failure_text.h"

#include <algorithm>
#include <utility>

namespace crosshatch {
namespace {

/// What stayed the same is left out, since most moves keep two of the three parts.
std::string oldPlaceOf(const ReportedTest& before, const ReportedTest& now)
{
    std::vector<std::string_view> parts;
    if (before.nameForm->file != now.nameForm->file)
        parts.emplace_back(before.nameForm->file);
    if (before.nameForm->className != now.nameForm->className
        && !before.nameForm->className.empty())
        parts.emplace_back(before.nameForm->className);
    return parts.empty() ? before.name : joined(parts, "::");
}

} // namespace

Grid cellGrid(const Matrix& matrix, const NoteBook& notes, std::span<const CellAddress> cells)
{
    using enum Grid::Style;
    Grid grid{{{"device"},
               {"test", Code},
               {"before", Badge},
               {matrix.base() ? "after" : "outcome", Badge},
               {"moved from", Code},
               {"message", Message},
               {"note"}}};
    std::vector<CellAddress> ordered(cells.begin(), cells.end());
    std::ranges::stable_partition(ordered, [&](CellAddress at) { return notes.at(at) != nullptr; });
    ordered.resize(std::min(ordered.size(), mostRowsShown));
    grid.omitted = cells.size() - ordered.size();
    std::string_view lastFile;
    for (const CellAddress at : ordered) {
        const auto test = matrix.reported(at);
        const TestId id = matrix.rows()[at.row].test;
        TestGroup group = matrix.catalog().group(matrix.groupOf(at.row));
        if (test.nameForm)
            group.file = test.nameForm->file;
        if (const auto file = std::exchange(group.file, ""); file != lastFile) {
            grid.groups[grid.rows.size()] = file.empty() ? "(no file)" : file;
            lastFile = file;
        }
        if (test.nameForm)
            group.className = test.nameForm->className;
        const auto oldSelf = matrix.movedFrom(at);
        grid.rows.push_back(
            {matrix.columns()[at.column].name,
             testLabel(group, test.nameForm ? test.name : matrix.catalog().name(id)),
             std::string(matrix.base() ? nameOf(matrix.before(at).outcome) : ""),
             std::string(nameOf(matrix.after(at).outcome)),
             oldSelf ? oldPlaceOf(*oldSelf, test) : "",
             shortened(headlineOf(matrix.message(at)), longestListedMessage), noteOn(notes, at)});
    }
    grid.dropEmptyColumns();
    return grid;
}

void addNotedCells(const Matrix& matrix, const NoteBook& notes, std::span<const CellAddress> cells,
                   bool listsAll, Section& section)
{
    std::vector<CellAddress> listed;
    std::ranges::copy_if(cells, std::back_inserter(listed),
                         [&](CellAddress at) { return listsAll || notes.at(at); });
    if (!listed.empty())
        section.blocks.emplace_back(cellGrid(matrix, notes, listed));
}

void addCaveats(const Matrix& matrix, Section& section)
{
    std::map<std::string_view, std::vector<std::string_view>> columnsByCaveat;
    for (const auto& [column, facts] : matrix.head().facts.columns) {
        for (const std::string& caveat : facts.caveats)
            columnsByCaveat[caveat].push_back(column);
    }
    for (const auto& [caveat, columns] : columnsByCaveat)
        section.blocks.emplace_back(("On " + joined(columns, ", ") + ": ").append(caveat));
}

std::string filterNotice(std::string_view filter)
{
    return "This covers only the cells that a filter keeps: " + std::string(filter);
}

std::string runLabel(const RunInfo& run)
{
    const bool isId = run.commit.size() == 40;
    if (run.commit.empty() || run.commit == run.name)
        return run.name;
    return run.name + " (" + (isId ? run.commit.substr(0, 7) : run.commit) + ")";
}

} // namespace crosshatch
