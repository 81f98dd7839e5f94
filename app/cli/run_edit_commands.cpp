#include "app/cli/chosen_cells.h"
#include "app/cli/commands.h"
#include "app/usecases/exports/export_runs.h"
#include "app/usecases/runs/edit_runs.h"
#include "models/domain/text.h"

namespace crosshatch {
namespace {

struct RunEdit {
    std::vector<std::string> runs;
    std::string column;
    std::string newName;
    std::string commit;
    bool omitsNotes = false;
};

void renameCommand(const RunEdit& edit, const Options& options, const Console& console)
{
    if (edit.column.empty()) {
        renameRun(storeOf(options), options.run, edit.newName);
        console.say(options.run + " is now " + edit.newName);
        return;
    }
    const auto done = renameColumn(storeOf(options), options.run, edit.column, edit.newName);
    const std::string verb = done == NameEdit::Merged ? " was merged into " : " is now ";
    console.say(options.run + ": " + edit.column + verb + edit.newName);
}

void setCommitCommand(const RunEdit& edit, const Options& options, const Console& console)
{
    setRunCommit(storeOf(options), options.run, edit.commit);
    console.say(options.run + " is of " + edit.commit);
}

void deleteCommand(const RunEdit& edit, const Options& options, const Console& console)
{
    deleteRuns(storeOf(options), edit.runs);
    console.say("deleted " + joined(edit.runs, ", "));
}

void exportCommand(const RunEdit& edit, const Options& options, const Console& console)
{
    const auto summary = exportRuns(storeOf(options), edit.runs, options.output, edit.omitsNotes);
    console.say(options.output.string() + ": " + joined(edit.runs, ", ") + " and "
                + counted(summary.notes, "note"));
}

} // namespace

void declareRunEditCommands(const Command& program)
{
    auto& edit = program.settings<RunEdit>();
    const Command rename = program.add("rename", "Rename a run, or correct one of its columns",
                                       std::bind_front(renameCommand, std::cref(edit)));
    rename.text("RUN", program.options().run, "The run", "").required();
    rename.text("NEW-NAME", edit.newName, "The new name of the run or the column", "").required();
    rename.text("--column", edit.column,
                "Rename this column instead. It is merged into one that has the new name", "NAME");

    const Command setCommit = program.add("set-commit", "Say which commit a run tested",
                                          std::bind_front(setCommitCommand, std::cref(edit)));
    setCommit.text("RUN", program.options().run, "The run", "").required();
    setCommit.text("REV", edit.commit, "A commit or a tag", "").required();

    const Command remove = program.add("delete", "Delete runs from the store",
                                       std::bind_front(deleteCommand, std::cref(edit)));
    remove.list("RUN", edit.runs, "A run", "").required();

    const Command share =
        program.add("export", "Write runs and their notes to one file that imports like any bundle",
                    std::bind_front(exportCommand, std::cref(edit)));
    share.list("RUN", edit.runs, "A run. Of two, the first opens as the base", "").required();
    share.text("-o,--output", program.options().output, "The file, best named *.crosshatch", "FILE")
        .required();
    share.flag("--no-notes", edit.omitsNotes, "Leave the notes out");
}

} // namespace crosshatch
