#include "models/documents/cell_grid.h"

#include "models/documents/records.h"
#include "models/domain/text.h"
#include "models/triage/failure_text.h"

#include <algorithm>

namespace crosshatch {

Grid cellGrid(const Matrix& matrix, const NoteBook& notes, std::span<const CellAddress> cells)
{
    using enum Grid::Style;
    Grid grid{{{"device"},
               {"test", Code},
               {"before", Badge},
               {matrix.base() ? "after" : "outcome", Badge},
               {"message", Code},
               {"moved from", Code},
               {"note"}}};
    std::vector<CellAddress> ordered(cells.begin(), cells.end());
    std::ranges::stable_partition(ordered, [&](CellAddress at) { return notes.at(at) != nullptr; });
    ordered.resize(std::min(ordered.size(), mostRowsShown));
    grid.omitted = cells.size() - ordered.size();
    for (const CellAddress at : ordered) {
        const auto test = matrix.reported(at);
        const auto oldSelf = matrix.movedFrom(at);
        // What stayed the same is left out, since most moves keep the class and the name.
        const bool keptItsName = oldSelf && oldSelf->name == test.name
                                 && oldSelf->spelling->className == test.spelling->className;
        grid.rows.push_back(
            {matrix.columns()[at.column].name,
             test.spelling ? test.nodeId() : matrix.catalog().label(matrix.rows()[at.row].test),
             std::string(matrix.base() ? nameOf(matrix.before(at).outcome) : ""),
             std::string(nameOf(matrix.after(at).outcome)), headlineOf(matrix.message(at)),
             keptItsName ? oldSelf->spelling->file
             : oldSelf   ? oldSelf->nodeId()
                         : "",
             noteOn(notes, at)});
    }
    grid.dropEmptyColumns();
    return grid;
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

std::string runLabel(const RunInfo& run)
{
    const bool isId = run.commit.size() == 40;
    if (run.commit.empty() || run.commit == run.name)
        return run.name;
    return run.name + " (" + (isId ? run.commit.substr(0, 7) : run.commit) + ")";
}

} // namespace crosshatch
