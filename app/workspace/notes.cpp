#include "app/workspace/notes.h"

#include "app/workspace/runs/stored_runs.h"
#include "models/store/note_table.h"
#include "models/store/store_writer.h"
#include "models/triage/cell_keys.h"

#include <algorithm>
#include <chrono>
#include <unordered_set>

namespace crosshatch {
namespace {

/// The notes whose test the matrix lacks, though it has one of that name in another place.
std::vector<Note> notesOfMissingTests(const Matrix& matrix, std::vector<Note> notes)
{
    const TestCatalog& catalog = matrix.catalog();
    std::unordered_set<std::string_view> notedNames;
    for (const Note& note : notes)
        notedNames.insert(note.key.name);
    std::unordered_set<std::string_view> presentNames;
    std::set<std::pair<TestGroup, std::string_view>> presentTests;
    for (const Matrix::Row& row : matrix.rows()) {
        for (const TestId test : {row.test, row.baseTest}) {
            if (const auto name = catalog.name(test); notedNames.contains(name)) {
                presentNames.insert(name);
                presentTests.emplace(catalog.group(catalog.groupOf(test)), name);
            }
        }
    }
    std::erase_if(notes, [&](const Note& note) {
        const auto& [file, suites, className, name, column] = note.key;
        return !presentNames.contains(name)
               || presentTests.contains({{file, suites, className}, name});
    });
    return notes;
}

/// Compares the head with the runs that still had those tests, to see where they went.
void followMovedTests(const std::filesystem::path& storeFile, const Matrix& matrix,
                      std::vector<Note> strays, NoteBook& book, const std::stop_token& stop)
{
    const RunInfo& head = matrix.head().info;
    const auto runs = listRuns(storeFile);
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
    auto notes = loadNotes(Store(storeFile).database());
    NoteBook book(matrix, notes);
    if (book.all().size() < notes.size())
        followMovedTests(storeFile, matrix, notesOfMissingTests(matrix, std::move(notes)), book,
                         stop);
    return book;
}

void storeNotes(const std::filesystem::path& storeFile, std::span<const Note> notes,
                const std::stop_token& stop)
{
    Store store(storeFile);
    StoreWriter writer(store, [&] { return !stop.stop_requested(); });
    saveNotes(store.database(), notes);
    writer.commit();
}

NoteEdits changeNotes(const std::filesystem::path& storeFile, const Matrix& matrix,
                      std::span<const CellAddress> cells, const NoteChange& change,
                      const std::stop_token& stop)
{
    NoteEdits edits = loadNoteBook(storeFile, matrix).editsFor(matrix, cells, change, secondsNow());
    storeNotes(storeFile, edits.after, stop);
    return edits;
}

std::int64_t secondsNow()
{
    return std::chrono::system_clock::to_time_t(std::chrono::system_clock::now());
}

} // namespace crosshatch
