#include "app/cli/chosen_cells.h"
#include "app/cli/commands.h"

#include <algorithm>
#include <ostream>

namespace crosshatch {
namespace {

std::string outcomeOrEmpty(Cell cell)
{
    return cell ? std::string(nameOf(cell.outcome)) : "";
}

void writeCell(const ChosenCells& cells, CellAddress at, Format format, Table& table,
               std::ostream& out)
{
    const Matrix& matrix = *cells.matrix;
    const std::string change(nameOf(matrix.change(at)));
    const auto before = outcomeOrEmpty(matrix.before(at));
    const auto after = outcomeOrEmpty(matrix.after(at));
    const auto oldSelf = matrix.movedFrom(at);
    const auto movedFrom = oldSelf ? oldSelf->nodeId() : "";
    if (format == Format::JsonLines) {
        auto line = cells.json(at);
        line.add("change", change).addOrNull("before", before).addOrNull("after", after);
        out << line.addOrNull("moved_from", movedFrom).add("message", matrix.message(at)).text()
            << '\n';
    } else if (format == Format::Csv) {
        table.add(
            cells.row(at, {change, before, after, movedFrom, std::string(matrix.message(at))}));
    } else {
        table.add({change, matrix.columns()[at.column].name,
                   std::string(nameOf(matrix.before(at).outcome)),
                   std::string(nameOf(matrix.after(at).outcome)),
                   matrix.reported(at).nodeId() + (oldSelf ? " (was " + movedFrom + ")" : "")});
    }
}

ExitStatus diffCommand(const Options& options, const Console& console)
{
    const ChosenCells cells(options);
    const Matrix& matrix = *cells.matrix;
    std::vector<CellAddress> changed;
    cells.selection.forEachCell([&](CellAddress at) {
        if (matrix.change(at) != Change::None)
            changed.push_back(at);
    });
    if (options.format == Format::Table || options.format == Format::Markdown) {
        // What a reader must act on comes first, and the usually long list of old failures last.
        std::ranges::stable_sort(changed, {}, [&](CellAddress at) {
            return std::pair(matrix.change(at) == Change::StillFailing, matrix.change(at));
        });
    }

    Table table(options.format, console.out,
                options.format == Format::Csv
                    ? ChosenCells::header({"change", "before", "after", "moved_from", "message"})
                    : Table::Row{"change", "device", "before", "after", "test"});
    bool matched = false;
    for (const CellAddress at : changed) {
        writeCell(cells, at, options.format, table, console.out);
        matched = matched || std::ranges::count(options.failOn, nameOf(matrix.change(at))) > 0;
    }
    table.finish();
    return matched ? ExitStatus::FailOnMatched : ExitStatus::Done;
}

} // namespace

void declareDiffCommands(const Command& program)
{
    Options& options = program.options();
    const Command diff =
        program.add("diff", "Print the cells that changed, and those still failing", diffCommand);
    diff.text("BASE", options.base, "The earlier run", "").required();
    diff.addRun("HEAD");
    diff.addFormat();
    diff.addSources();
    diff.list("--fail-on", options.failOn, "Exit with 1 if a printed cell has one of these changes",
              "CHANGE,...")
        .commaSeparated()
        .oneOf({changeNames.begin() + 1, changeNames.end()});
}

} // namespace crosshatch
