#include "app/usecases/results/notes.h"

#include "app/usecases/results/stored_runs.h"
#include "models/store/note_table.h"
#include "models/store/store_writer.h"
#include "models/triage/cell_keys.h"

#include <algorithm>
#include <chrono>
#include <unordered_map>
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

void storeNotes(const std::filesystem::path& storeFile, std::span<const Note> notes,
                const std::stop_token& stop)
{
    Store store(storeFile);
    StoreWriter writer(store, [&] { return !stop.stop_requested(); });
    saveNotes(store.database(), notes);
    writer.commit();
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

std::vector<Note> notesOnCells(std::span<const Note> notes, const RunRecords& run,
                               const TestCatalog& catalog)
{
    std::map<std::string_view, std::unordered_multimap<std::string_view, std::size_t>> byColumn;
    for (std::size_t at = 0; at < notes.size(); ++at)
        byColumn[notes[at].key.column].emplace(notes[at].key.name, at);
    std::set<std::size_t> found;
    for (const auto& [column, attempts] : run.columns) {
        const auto byName = byColumn.find(column);
        if (byName == byColumn.end())
            continue;
        for (const Attempt& attempt : attempts) {
            auto [entry, end] = byName->second.equal_range(catalog.name(attempt.test));
            for (; entry != end; ++entry) {
                const CellKey& key = notes[entry->second].key;
                if (catalog.group(catalog.groupOf(attempt.test))
                    == TestGroup{key.file, key.suites, key.className})
                    found.insert(entry->second);
            }
        }
    }
    std::vector<Note> onCells;
    onCells.reserve(found.size());
    for (const std::size_t at : found)
        onCells.push_back(notes[at]);
    return onCells;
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

std::int64_t secondsNow()
{
    return std::chrono::system_clock::to_time_t(std::chrono::system_clock::now());
}

} // namespace crosshatch
