#include "app/usecases/projects/move_runs.h"

#include "app/usecases/results/notes.h"
#include "models/projects/run_notes.h"
#include "models/store/note_table.h"
#include "models/store/project_table.h"
#include "models/store/store.h"
#include "models/store/trial_table.h"

#include <algorithm>

namespace crosshatch {
namespace {

std::size_t copyNotesTo(const Database& database, std::vector<Note> notes,
                        const std::string& project)
{
    for (Note& note : notes)
        note.project = project;
    return mergeNotes(database, notes).taken;
}

void removeNotes(const Database& database, std::vector<Note> notes)
{
    for (Note& note : notes)
        note.text = {};
    saveNotes(database, notes);
}

std::vector<Note> notesOnRuns(const Store& store, const TestCatalog& catalog,
                              std::vector<Note> others, std::span<const RunInfo> runs,
                              const std::stop_token& stop)
{
    std::vector<Note> found;
    for (auto run = runs.begin(); run != runs.end() && !others.empty(); ++run) {
        throwIfStopped(stop);
        const auto own = notesOnCells(others, store.loadRecords(*run), catalog);
        std::erase_if(others, [&](const Note& note) {
            return std::ranges::binary_search(own, note.key, {}, &Note::key);
        });
        found.insert(found.end(), own.begin(), own.end());
    }
    return found;
}

/// `leaving` and `staying` are all runs of one project.
std::size_t carryNotes(const Store& store, const TestCatalog& catalog,
                       std::span<const RunInfo> leaving, std::span<const RunInfo> staying,
                       const std::string& to, const std::stop_token& stop)
{
    const Database& database = store.database();
    auto notes = loadNotes(database, leaving.front().project);
    if (notes.empty())
        return 0;
    // With the last runs of an upgraded store go the notes on tests that no run has any more.
    const bool takesAll =
        staying.empty()
        && std::ranges::count(leaving, ProjectBasis::Upgraded, &RunInfo::projectBasis) > 0;
    if (!takesAll)
        notes = notesOnRuns(store, catalog, std::move(notes), leaving, stop);
    if (staying.empty()) {
        removeNotes(database, notes);
    } else {
        // Either side may know of a test's move only by way of the other.
        mergeNotes(database, notesUnderNewNames(database.path(), staying, stop));
        std::ranges::move(notesUnderNewNames(database.path(), leaving, stop),
                          std::back_inserter(notes));
    }
    return copyNotesTo(database, std::move(notes), to);
}

} // namespace

std::size_t moveRuns(const Store& store, const TestCatalog& catalog, std::span<const RunInfo> runs,
                     const std::string& project, ProjectBasis basis, const std::stop_token& stop)
{
    std::map<std::string, std::vector<RunInfo>> leaving;
    std::map<std::string, std::vector<RunInfo>> staying;
    for (const RunInfo& run : store.runs()) {
        const bool leaves = std::ranges::count(runs, run.id, &RunInfo::id) > 0;
        (leaves ? leaving : staying)[run.project].push_back(run);
    }
    std::size_t gained = 0;
    for (const auto& [from, own] : leaving) {
        if (from != project)
            gained += carryNotes(store, catalog, own, staying[from], project, stop);
    }
    for (const RunInfo& run : runs)
        setRunProject(store.database(), run.id, project, basis);
    return gained;
}

void moveProject(const Store& store, const std::string& from, const std::string& to)
{
    const Database& database = store.database();
    const auto notes = loadNotes(database, from);
    copyNotesTo(database, notes, to);
    removeNotes(database, notes);
    for (const RunInfo& run : store.runs()) {
        const bool wasFound = run.projectBasis == ProjectBasis::Found;
        if (run.project == from)
            setRunProject(database, run.id, to, wasFound ? run.projectBasis : ProjectBasis::Named);
    }
    moveProjectMarks(database, from, to);
    moveTrialsOfProject(database, from, to);
}

} // namespace crosshatch
