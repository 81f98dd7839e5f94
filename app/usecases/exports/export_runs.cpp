#include "app/usecases/exports/export_runs.h"

#include "app/usecases/exports/output_guard.h"
#include "app/usecases/results/notes.h"
#include "importers/exports/export_format.h"
#include "models/files/save_file.h"
#include "models/projects/run_notes.h"
#include "models/store/note_table.h"
#include "models/store/store.h"

#include <algorithm>

namespace crosshatch {
namespace {

/// Leaves out the store's other tests: they are no business of whoever gets the file.
void moveToOwnCatalog(RunRecords& records, const TestCatalog& stored, TestCatalog& own)
{
    for (auto& [column, attempts] : records.columns) {
        for (Attempt& attempt : attempts) {
            const auto group = own.intern(stored.group(stored.groupOf(attempt.test)));
            attempt.test = own.intern(group, stored.name(attempt.test));
        }
        std::ranges::stable_sort(attempts, {}, &Attempt::test);
    }
}

/// The folders above the results may name their user, or what else is on the machine.
void shortenPaths(std::vector<Diagnostic>& warnings)
{
    for (Diagnostic& warning : warnings) {
        if (const std::filesystem::path path = warning.where; path.is_absolute())
            warning.where = (path.parent_path().filename() / path.filename()).string();
    }
}

ProjectMarks portableMarks(const Database& database, const std::string& project)
{
    const auto all = loadProjects(database);
    const ProjectMarks& marks = std::ranges::find(all, project, &KnownProject::name)->marks;
    return {marks.addresses, marks.commits};
}

std::vector<Note> notesShownBy(const Store& store, const ExportContents& contents,
                               const std::stop_token& stop)
{
    std::map<std::pair<std::string, CellKey>, Note> shown;
    for (const ExportedRun& run : contents.runs) {
        const auto all = loadNotes(store.database(), run.project);
        auto notes = notesOnCells(all, run.records, contents.catalog);
        if (notes.size() < all.size()) {
            const std::array alone{store.runNamed(run.name)};
            const auto followed = notesUnderNewNames(store.database().path(), alone, stop);
            std::ranges::move(notesOnCells(followed, run.records, contents.catalog),
                              std::back_inserter(notes));
        }
        for (const Note& note : notes)
            shown.try_emplace({note.project, note.key}, note);
    }
    std::vector<Note> notes;
    notes.reserve(shown.size());
    for (auto& [key, note] : shown)
        notes.push_back(std::move(note));
    return notes;
}

} // namespace

ExportSummary exportRuns(const std::filesystem::path& storeFile,
                         const std::vector<std::string>& runs, const std::filesystem::path& file,
                         bool omitsNotes, const std::stop_token& stop)
{
    if (runs.empty())
        throw Error("name a run to export");
    requireSafeOutput(file, {.store = storeFile, .writesExport = true});
    const Store store(storeFile);
    const auto consistent = store.snapshot();
    const TestCatalog catalog = store.loadCatalog();
    ExportContents contents;
    for (const std::string& name : runs) {
        const RunInfo info = store.runNamed(name);
        if (std::ranges::count(contents.runs, info.name, &ExportedRun::name) > 0)
            continue;
        ExportedRun run{info.name, info.commit, store.loadRecords(info)};
        run.project = info.project;
        run.marks = portableMarks(store.database(), info.project);
        shortenPaths(run.records.facts.warnings);
        moveToOwnCatalog(run.records, catalog, contents.catalog);
        for (const ReportInfo& report : run.records.texts.reports) {
            throwIfStopped(stop);
            if (!run.details.contains(report.digest))
                run.details[report.digest] = encodeDetails(store.loadDetails(info.id, report));
        }
        contents.runs.push_back(std::move(run));
    }
    if (!omitsNotes)
        contents.notes = notesShownBy(store, contents, stop);
    const auto bytes = encodeExport(contents);
    throwIfStopped(stop);
    saveFile(file, bytes);
    return {contents.notes.size(), bytes.size()};
}

} // namespace crosshatch
