#include "app/cli/chosen_cells.h"
#include "app/cli/commands.h"
#include "app/usecases/results/load_history.h"
#include "models/documents/history_report.h"
#include "models/triage/reproduce.h"

#include <ostream>

namespace crosshatch {
namespace {

/// Those that the filter keeps; with no filter, the red ones.
std::vector<CellAddress> cellsOfInterest(const ChosenCells& chosen, const Options& options,
                                         const Console& console)
{
    std::vector<CellAddress> cells;
    chosen.selection.forEachCell([&](CellAddress at) {
        if (options.filter.empty() ? isRed(chosen.matrix->after(at).outcome)
                                   : chosen.matrix->nameForm(at) != nullptr)
            cells.push_back(at);
    });
    if (cells.empty())
        console.warn({{"", options.filter.empty() ? "nothing fails; choose cells with --filter"
                                                  : "no result matches the filter"}});
    return cells;
}

void historyCommand(const Options& options, const Console& console)
{
    const ChosenCells chosen(options, console);
    const auto cells = cellsOfInterest(chosen, options, console);
    const auto histories =
        loadHistories(storeOf(options), *chosen.matrix, cells, options.sources.repository);
    writeHistories(*chosen.matrix, cells, histories, options.format, console.out);
}

void reproduceCommand(const Options& options, const Console& console)
{
    const ChosenCells chosen(options, console);
    console.out << reproduceCommands(*chosen.matrix, cellsOfInterest(chosen, options, console));
}

} // namespace

void declareCellCommands(const Command& program)
{
    const Command history = program.add(
        "history", "Print the red or chosen cells over all stored runs", historyCommand);
    history.addFormat();
    const Command reproduce = program.add(
        "reproduce", "Print commands that rerun the red or chosen cells", reproduceCommand);
    for (const Command& command : {history, reproduce}) {
        command.addRun("RUN");
        command.addBase();
        command.addSources();
    }
}

} // namespace crosshatch
