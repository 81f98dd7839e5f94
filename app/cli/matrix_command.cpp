#include "app/cli/chosen_cells.h"
#include "app/cli/commands.h"
#include "models/documents/records.h"

namespace crosshatch {
namespace {

/// "fail", or "pass>fail" for a cell that had another outcome in the base.
std::string outcomeInGrid(const Matrix& matrix, CellAddress at)
{
    const std::string after(nameOf(matrix.after(at).outcome));
    const Outcome before = matrix.before(at).outcome;
    return matrix.base() && before != matrix.after(at).outcome
               ? std::string(nameOf(before)) + '>' + after
               : after;
}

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
                return outcomeInGrid(matrix, {row, column});
            },
            matrix.catalog().label(matrix.rows()[row].test)));
    }
    table.finish();
}

void matrixCommand(const Options& options, const Console& console)
{
    const ChosenCells cells(options, console);
    if (!options.filter.empty() && cells.selection.rows().empty())
        console.warn({{"", "no result matches the filter"}});
    if (!isForPrograms(options.format))
        return writeGrid(cells, options, console.out);
    const Matrix& matrix = *cells.matrix;
    RecordWriter records(options.format, console.out,
                         matrix.base() ? cellKeys({"outcome", "message", "before", "change"})
                                       : cellKeys({"outcome", "message"}));
    const auto nameOrNone = [](Cell cell) { return cell ? nameOf(cell.outcome) : ""; };
    cells.selection.forEachCell([&](CellAddress at) {
        if (!matrix.after(at) && !matrix.before(at))
            return;
        records.cell(matrix, at).textOrNull(nameOrNone(matrix.after(at))).text(matrix.message(at));
        if (matrix.base()) {
            const Change change = matrix.change(at);
            records.textOrNull(nameOrNone(matrix.before(at)))
                .textOrNull(change == Change::None ? "" : nameOf(change));
        }
        records.end();
    });
}

} // namespace

void declareMatrixCommand(const Command& program)
{
    const Command matrix =
        program.add("matrix", "Print the test by device matrix of a run", matrixCommand);
    matrix.addRun("RUN");
    matrix.addBase();
    matrix.addFormat();
    matrix.addSources();
}

} // namespace crosshatch
