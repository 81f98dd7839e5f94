#include "app/cli/chosen_cells.h"
#include "app/cli/commands.h"
#include "app/cli/pull_command.h"

#include <ostream>

namespace crosshatch {
namespace {

ExitStatus storePathCommand(const Options& options, const Console& console)
{
    console.out << storeOf(options).string() << '\n';
    return ExitStatus::Done;
}

} // namespace

void declareStoreCommands(const Command& program)
{
    declarePullCommands(program);
    const Command store = program.add("store", "Look after the store");
    store.add("path", "Print where the store is", storePathCommand);
}

} // namespace crosshatch
