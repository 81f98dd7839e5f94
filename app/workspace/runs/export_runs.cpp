#include "app/workspace/runs/export_runs.h"

#include "app/workspace/runs/export_format.h"
#include "app/workspace/save_file.h"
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

std::vector<Note> notesOnCells(std::vector<Note> notes, const ExportContents& contents)
{
    TestCatalog catalog = notes.empty() ? TestCatalog() : contents.catalog;
    std::erase_if(notes, [&](const Note& note) {
        const CellKey& key = note.key;
        const auto test =
            catalog.intern(catalog.intern({key.file, key.suites, key.className}), key.name);
        return std::ranges::none_of(contents.runs, [&](const ExportedRun& run) {
            const auto column = run.records.columns.find(key.column);
            return column != run.records.columns.end()
                   && std::ranges::binary_search(column->second, test, {}, &Attempt::test);
        });
    });
    return notes;
}

} // namespace

ExportSummary exportRuns(const std::filesystem::path& storeFile,
                         const std::vector<std::string>& runs, const std::filesystem::path& file,
                         const std::stop_token& stop)
{
    if (runs.empty())
        throw Error("name a run to export");
    if (std::error_code ignored; std::filesystem::equivalent(file, storeFile, ignored))
        throw Error(file.string(), "is the store itself; choose another file");
    const Store store(storeFile);
    const auto consistent = store.snapshot();
    const TestCatalog catalog = store.loadCatalog();
    ExportContents contents;
    for (const std::string& name : runs) {
        const RunInfo info = store.runNamed(name);
        if (std::ranges::count(contents.runs, info.name, &ExportedRun::name) > 0)
            continue;
        ExportedRun run{info.name, info.commit, store.loadRecords(info)};
        moveToOwnCatalog(run.records, catalog, contents.catalog);
        for (const ReportInfo& report : run.records.texts.reports) {
            throwIfStopped(stop);
            if (!run.details.contains(report.digest))
                run.details[report.digest] = encodeDetails(store.loadDetails(info.id, report));
        }
        contents.runs.push_back(std::move(run));
    }
    contents.notes = notesOnCells(loadNotes(store.database()), contents);
    const auto bytes = encodeExport(contents);
    throwIfStopped(stop);
    saveFile(file, bytes);
    return {contents.notes.size(), bytes.size()};
}

} // namespace crosshatch
