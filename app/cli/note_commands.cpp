#include "app/cli/chosen_cells.h"
#include "app/cli/commands.h"
#include "app/usecases/results/notes.h"
#include "models/documents/records.h"
#include "models/domain/text.h"

#include <ostream>

namespace crosshatch {
namespace {

void noteCommand(const NoteChange& given, const Options& options, const Console& console)
{
    if (!given.clears && !given.status && !given.owner && !given.comment && !given.link)
        throw Error("give --status, --owner, --comment, --link or --clear");
    if (trimmed(options.filter).empty())
        throw Error("choose the cells with --filter");
    const ChosenCells cells(options, console);
    std::vector<CellAddress> chosen;
    cells.selection.forEachCell([&](CellAddress at) {
        if (given.clears || cells.matrix->after(at) || cells.matrix->before(at))
            chosen.push_back(at);
    });
    const NoteEdits edits = changeNotes(storeOf(options), *cells.matrix, chosen, given);
    console.out << "Changed the notes of " << counted(edits.after.size(), "cell") << ".\n";
}

void notesCommand(const Options& options, const Console& console)
{
    const ChosenCells cells(options, console);
    const Matrix& matrix = *cells.matrix;
    RecordWriter records(
        options.format, console.out,
        {"test", "device", "outcome", "status", "owner", "comment", "link", "date"});
    const NoteBook book = loadNoteBook(storeOf(options), matrix);
    for (const auto& [at, note] : book.all()) {
        if (!cells.selection.keeps(at))
            continue;
        records.textOrNull(matrix.catalog().label(matrix.rows()[at.row].test));
        records.textOrNull(matrix.columns()[at.column].name).text(nameOf(matrix.after(at).outcome));
        records.textOrNull(note.text.status).textOrNull(note.text.owner);
        records.textOrNull(note.text.comment).textOrNull(note.text.link);
        records.textOrNull(dateOfNote(note)).end();
    }
    records.finish();
}

} // namespace

void declareNoteCommands(const Command& program)
{
    auto& given = program.settings<NoteChange>();
    const Command note = program.add("note", "Set or clear the notes of the selected cells",
                                     std::bind_front(noteCommand, std::cref(given)));
    note.addRun("RUN");
    note.text("--status", given.status, "How far the work on them is", "STATUS")
        .oneOf({noteStatuses.begin(), noteStatuses.end()});
    note.text("--owner", given.owner, "Who looks after them", "NAME");
    note.text("--comment", given.comment, "Any text", "TEXT");
    note.text("--link", given.link, "Their issue", "URL");
    note.flag("--clear", given.clears, "First remove what their notes say");

    const Command notes = program.add("notes", "List the notes on a run's cells", notesCommand);
    notes.addRun("RUN");
    notes.addFormat();
    for (const Command& command : {note, notes}) {
        command.addBase();
        command.addSources();
    }
}

} // namespace crosshatch
