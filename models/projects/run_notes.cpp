#include "models/projects/run_notes.h"

#include "models/triage/cell_keys.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

namespace crosshatch {
namespace {

std::string reportedLabel(const TestCatalog& catalog, const Attempt& attempt, const RunRecords& run)
{
    const NameForm& nameForm = run.texts.nameForms[raw(attempt.nameForm)];
    const auto suites = catalog.placeOf(attempt.test).suites;
    return testLabel({nameForm.file, suites, nameForm.className},
                     nameForm.reportedName(catalog.name(attempt.test)));
}

} // namespace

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
                if (catalog.placeOf(attempt.test) == TestGroup{key.file, key.suites, key.className})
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
                presentTests.emplace(catalog.placeOf(test), name);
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

NotesByReportedName notesInColumn(std::span<const Note> sortedNotes, const RunRecords& run,
                                  const std::string& column, const TestCatalog& catalog)
{
    NotesByReportedName found;
    if (std::ranges::none_of(sortedNotes, [&](auto& note) { return note.key.column == column; }))
        return found;
    for (const Attempt& attempt : run.columns.at(column)) {
        const auto key = keyOfTest(catalog, attempt.test, column);
        const auto note = std::ranges::lower_bound(sortedNotes, key, {}, &Note::key);
        if (note != sortedNotes.end() && note->key == key)
            found.emplace(reportedLabel(catalog, attempt, run), *note);
    }
    return found;
}

std::vector<Note> notesCarriedTo(NotesByReportedName notes, const RunRecords& run,
                                 const std::string& column, const TestCatalog& catalog)
{
    std::vector<Note> carried;
    for (const Attempt& attempt : run.columns.at(column)) {
        if (notes.empty())
            break;
        if (const auto note = notes.extract(reportedLabel(catalog, attempt, run))) {
            carried.push_back(note.mapped());
            carried.back().key = keyOfTest(catalog, attempt.test, column);
        }
    }
    return carried;
}

} // namespace crosshatch
