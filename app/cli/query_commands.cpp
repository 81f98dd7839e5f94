#include "app/cli/commands.h"
#include "app/usecases/results/saved_queries.h"
#include "models/documents/records.h"

namespace crosshatch {
namespace {

void queriesCommand(const Options& options, const Console& console)
{
    RecordWriter records(options.format, console.out, {"name", "query", "meaning"});
    for (const auto& [name, text, meaning] : loadSavedQueries())
        records.text(name).text(text).textOrNull(meaning).end();
    records.finish();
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
        });
    const Command remove =
        queries.add("remove", "Remove a query that you saved",
                    [&query](const Options&, const Console&) { removeSavedQuery(query.name); });
    for (const Command& command : {save, remove})
        command.text("NAME", query.name, "Letters, digits, - and _", "").required();
    save.text("QUERY", query.text, "As for --filter", "").required();
}

} // namespace crosshatch
