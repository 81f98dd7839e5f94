#include "app/cli/chosen_cells.h"
#include "app/cli/commands.h"

#include <algorithm>
#include <ostream>

namespace crosshatch {
namespace {

/// A line for each test, with all its outcomes on the chosen devices.
void writeGrid(const ChosenCells& cells, const Options& options, std::ostream& out)
{
    const Matrix& matrix = *cells.matrix;
    const auto chosen = columnsNamed(matrix, options.devices);
    const auto rowOf = [&](auto textOf, std::string last) {
        Table::Row row;
        for (std::uint32_t column = 0; column < matrix.columnCount(); ++column) {
            if (chosen[column])
                row.emplace_back(textOf(column));
        }
        row.push_back(std::move(last));
        return row;
    };
    Table table(options.format, out,
                rowOf([&](std::uint32_t column) { return matrix.columns()[column].name; }, "test"));
    for (const std::uint32_t row : cells.selection.rows()) {
        table.add(rowOf(
            [&](std::uint32_t column) {
                return nameOf(matrix.after({row, column}).outcome);
            },
            matrix.catalog().label(matrix.rows()[row].test)));
    }
    table.finish();
}

ExitStatus matrixCommand(const Options& options, const Console& console)
{
    const ChosenCells cells(options);
    if (!options.filter.empty() && cells.selection.rows().empty())
        console.warn(std::array{Diagnostic{"", "no result matches the filter"}});
    if (options.format == Format::Table || options.format == Format::Markdown) {
        writeGrid(cells, options, console.out);
        return ExitStatus::Done;
    }
    Table table(options.format, console.out, ChosenCells::header({"outcome", "message"}));
    cells.selection.forEachCell([&](CellAddress at) {
        const Cell cell = cells.matrix->after(at);
        const auto outcome = nameOf(cell.outcome);
        const auto message = cells.matrix->message(at);
        if (cell && options.format == Format::JsonLines)
            console.out << cells.json(at).add("outcome", outcome).add("message", message).text()
                        << '\n';
        else if (cell)
            table.add(cells.row(at, {std::string(outcome), std::string(message)}));
    });
    return ExitStatus::Done;
}

} // namespace

void declareMatrixCommand(const Command& program)
{
    const Command matrix =
        program.add("matrix", "Print the test by device matrix of a run", matrixCommand);
    matrix.addRun("RUN");
    matrix.addFormat();
    matrix.addSources();
}

} // namespace crosshatch
