#include "app/usecases/results/notes.h"

#include "app/usecases/results/stored_runs.h"
#include "models/domain/clock.h"
#include "models/projects/run_notes.h"
#include "models/store/note_table.h"
#include "models/store/store_writer.h"
#include "models/triage/cell_keys.h"

#include <algorithm>

namespace crosshatch {
namespace {

/// Compares the head with the runs that still had those tests, to see where they went.
void followMovedTests(const std::filesystem::path& storeFile, const Matrix& matrix,
                      std::vector<Note> strays, NoteBook& book, const std::stop_token& stop)
{
    const RunInfo& head = matrix.head().info;
    const auto runs = Store(storeFile).runsBeside(head);
    for (auto run = runs.rbegin(); run != runs.rend() && !strays.empty(); ++run) {
        if (run->id == head.id)
            continue;
        const MatrixPtr comparison = loadMatrix(storeFile, run->name, head.name, stop);
        const NoteBook found(*comparison, strays);
        std::vector<CellKey> newKeys;
        std::vector<const Note*> notes;
        std::set<CellKey> settled;
        for (const auto& [at, note] : found.all()) {
            newKeys.push_back(keyOf(*comparison, at));
            notes.push_back(&note);
            settled.insert(note.key);
        }
        for (const LocatedKey& located : locateKeys(matrix, newKeys))
            book.inherit(located.at, *notes[located.key]);
        std::erase_if(strays, [&](const Note& note) { return settled.contains(note.key); });
    }
}

} // namespace

NoteBook loadNoteBook(const std::filesystem::path& storeFile, const Matrix& matrix,
                      const std::stop_token& stop)
{
    auto notes = [&] {
        const Store store(storeFile);
        const auto consistent = store.snapshot();
        return loadNotes(store.database(), store.projectOf(matrix.head().info));
    }();
    NoteBook book(matrix, notes);
    if (book.all().size() < notes.size())
        followMovedTests(storeFile, matrix, notesOfMissingTests(matrix, std::move(notes)), book,
                         stop);
    return book;
}

void replaceNotes(const std::filesystem::path& storeFile, const RunInfo& run,
                  std::span<const Note> expected, std::span<const Note> wanted,
                  const std::stop_token& stop)
{
    Store store(storeFile);
    StoreWriter writer(store, [&] { return !stop.stop_requested(); });
    const auto project = store.projectOf(run);
    const auto stored = loadNotes(store.database(), project);
    std::vector<Note> replacements;
    for (std::size_t at = 0; at < wanted.size(); ++at) {
        const Note& note = wanted[at];
        const auto found = std::ranges::lower_bound(stored, note.key, {}, &Note::key);
        const auto text =
            found != stored.end() && found->key == note.key ? found->text : NoteText();
        if (text == expected[at].text)
            replacements.push_back({note.key, note.text, note.updatedAt, project});
    }
    saveNotes(store.database(), replacements);
    writer.commit();
}

NoteEdits changeNotes(const std::filesystem::path& storeFile, const Matrix& matrix,
                      std::span<const CellAddress> cells, const NoteChange& change,
                      const std::stop_token& stop)
{
    Store store(storeFile);
    // Before the notes are read, or a change to another part of one could be written over.
    StoreWriter writer(store, [&] { return !stop.stop_requested(); });
    NoteEdits edits = loadNoteBook(storeFile, matrix).editsFor(matrix, cells, change, secondsNow());
    const auto project = store.projectOf(matrix.head().info);
    for (Note& note : edits.after)
        note.project = project;
    saveNotes(store.database(), edits.after);
    writer.commit();
    return edits;
}

std::vector<Note> notesUnderNewNames(const std::filesystem::path& storeFile,
                                     std::span<const RunInfo> runs, const std::stop_token& stop)
{
    const auto committed = listRuns(storeFile);
    std::vector<Note> copies;
    // The oldest is enough for the others to follow from, but may lack a column.
    for (const auto& name : std::set{runs.front().name, runs.back().name}) {
        if (std::ranges::count(committed, name, &RunInfo::name) == 0)
            continue;
        const MatrixPtr matrix = loadMatrix(storeFile, "", name, stop);
        const NoteBook book = loadNoteBook(storeFile, *matrix, stop);
        for (const auto& [at, note] : book.all()) {
            if (auto key = keyOf(*matrix, at); key != note.key)
                copies.push_back({std::move(key), note.text, note.updatedAt, note.project});
        }
    }
    return copies;
}

void keepNotesWithout(const Database& database, std::span<const RunInfo> all,
                      std::span<const RunInfo> doomed, const std::stop_token& stop)
{
    std::map<std::string, std::vector<RunInfo>> kept;
    for (const RunInfo& run : all) {
        if (std::ranges::count(doomed, run.id, &RunInfo::id) == 0
            && std::ranges::count(doomed, run.project, &RunInfo::project) > 0)
            kept[run.project].push_back(run);
    }
    for (const auto& [project, runs] : kept) {
        if (!loadNotes(database, project).empty())
            mergeNotes(database, notesUnderNewNames(database.path(), runs, stop));
    }
}

} // namespace crosshatch
