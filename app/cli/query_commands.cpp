#include "app/cli/commands.h"
#include "app/usecases/results/saved_queries.h"
#include "models/documents/json_object.h"

#include <ostream>

namespace crosshatch {
namespace {

ExitStatus queriesCommand(const Options& options, const Console& console)
{
    Table table(options.format, console.out, {"name", "query", "meaning"});
    for (const auto& [name, text, meaning] : loadSavedQueries()) {
        table.add({name, text, meaning});
        if (options.format == Format::JsonLines)
            console.out << JsonObject()
                               .add("name", name)
                               .add("query", text)
                               .addOrNull("meaning", meaning)
                               .text()
                        << '\n';
    }
    table.finish();
    return ExitStatus::Done;
}

} // namespace

void declareQueryCommands(const Command& program)
{
    auto& query = program.settings<SavedQuery>();
    const Command queries =
        program.add("queries", "List the queries that saved:NAME stands for", queriesCommand);
    queries.addFormat();
    const Command save =
        queries.add("save", "Save a query under a name", [&query](const Options&, const Console&) {
            saveQuery(query.name, query.text);
            return ExitStatus::Done;
        });
    const Command remove = queries.add("remove", "Remove a query that you saved",
                                       [&query](const Options&, const Console&) {
                                           removeSavedQuery(query.name);
                                           return ExitStatus::Done;
                                       });
    for (const Command& command : {save, remove})
        command.text("NAME", query.name, "Letters, digits, - and _", "").required();
    save.text("QUERY", query.text, "As for --filter", "").required();
}

} // namespace crosshatch
