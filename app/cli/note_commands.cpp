#include "app/cli/chosen_cells.h"
#include "app/cli/commands.h"
#include "app/usecases/results/notes.h"
#include "models/domain/text.h"

#include <ostream>

namespace crosshatch {
namespace {

ExitStatus noteCommand(const NoteChange& given, const Options& options, const Console& console)
{
    if (!given.clears && !given.status && !given.owner && !given.comment && !given.link)
        throw Error("give --status, --owner, --comment, --link or --clear");
    if (trimmed(options.filter).empty())
        throw Error("choose the cells with --filter");
    const ChosenCells cells(options);
    std::vector<CellAddress> chosen;
    cells.selection.forEachCell([&](CellAddress at) {
        if (given.clears || cells.matrix->after(at) || cells.matrix->before(at))
            chosen.push_back(at);
    });
    const NoteEdits edits = changeNotes(storeOf(options), *cells.matrix, chosen, given);
    console.out << "Changed the notes of " << counted(edits.after.size(), "cell") << ".\n";
    return ExitStatus::Done;
}

ExitStatus notesCommand(const Options& options, const Console& console)
{
    const ChosenCells cells(options);
    const Matrix& matrix = *cells.matrix;
    const Table::Row header{"test", "device", "outcome", "status", "owner", "comment", "link"};
    Table table(options.format, console.out, header);
    const NoteBook book = loadNoteBook(storeOf(options), matrix);
    for (const auto& [at, note] : book.all()) {
        if (!cells.selection.keeps(at))
            continue;
        const Table::Row row{matrix.catalog().label(matrix.rows()[at.row].test),
                             matrix.columns()[at.column].name,
                             std::string(nameOf(matrix.after(at).outcome)),
                             note.text.status,
                             note.text.owner,
                             note.text.comment,
                             note.text.link};
        table.add(row);
        if (options.format == Format::JsonLines) {
            JsonObject line;
            for (std::size_t field = 0; field < row.size(); ++field)
                line.addOrNull(header[field], row[field]);
            console.out << line.text() << '\n';
        }
    }
    table.finish();
    return ExitStatus::Done;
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
