#include "app/usecases/runs/edit_runs.h"

#include "app/usecases/projects/move_runs.h"
#include "app/usecases/results/notes.h"
#include "importers/results/columns/column_move.h"
#include "models/domain/text.h"
#include "models/projects/run_notes.h"
#include "models/store/note_table.h"
#include "models/store/project_table.h"
#include "models/store/store_writer.h"

#include <algorithm>

namespace crosshatch {
namespace {

template <typename Edit>
void editStore(const std::filesystem::path& storeFile, const std::stop_token& stop, Edit edit)
{
    Store store(storeFile);
    StoreWriter writer(store, [stop] { return !stop.stop_requested(); });
    edit(store, writer);
    throwIfStopped(stop);
    writer.commit();
}

std::string checkedNewName(std::string_view name, const std::string& what)
{
    if (trimmed(name).empty())
        throw Error("a " + what + " needs a name");
    return std::string(trimmed(name));
}

std::vector<RunInfo> runsNamed(const Store& store, const std::vector<std::string>& names)
{
    std::vector<RunInfo> runs;
    runs.reserve(names.size());
    for (const std::string& name : names)
        runs.push_back(store.runNamed(name));
    return runs;
}

/// The run's own spelling of a column, or empty if it has none of that name in any letter case.
std::string columnSpelled(const RunInfo& run, const std::string& name)
{
    if (std::ranges::count(run.columns, name, &ColumnSummary::name) > 0)
        return name;
    const auto found = std::ranges::find(
        run.columns, lowered(name), [](const ColumnSummary& one) { return lowered(one.name); });
    return found == run.columns.end() ? "" : found->name;
}

} // namespace

void renameRun(const std::filesystem::path& storeFile, const std::string& run,
               const std::string& newName, const std::stop_token& stop)
{
    const auto name = checkedNewName(newName, "run");
    editStore(storeFile, stop, [&](const Store& store, StoreWriter& writer) {
        const RunId id = store.runNamed(run).id;
        if (name != run && store.findRun(name))
            throw Error("there is a run \"" + name + "\" already");
        writer.renameRun(id, name);
    });
}

void setRunCommit(const std::filesystem::path& storeFile, const std::string& run,
                  const std::string& commit, const std::stop_token& stop)
{
    editStore(storeFile, stop, [&](const Store& store, StoreWriter& writer) {
        writer.setCommit(store.runNamed(run).id, std::string(trimmed(commit)));
    });
}

void deleteRuns(const std::filesystem::path& storeFile, const std::vector<std::string>& runs,
                const std::stop_token& stop)
{
    editStore(storeFile, stop, [&](const Store& store, StoreWriter& writer) {
        const auto doomed = runsNamed(store, runs);
        keepNotesWithout(store.database(), store.runs(), doomed, stop);
        for (const RunInfo& run : doomed)
            writer.removeRun(run.id);
    });
}

std::size_t setProjectOfRuns(const std::filesystem::path& storeFile,
                             const std::vector<std::string>& runs, const std::string& project,
                             const std::stop_token& stop)
{
    const auto name = checkedNewName(project, "project");
    std::size_t notes = 0;
    editStore(storeFile, stop, [&](const Store& store, StoreWriter& writer) {
        notes = moveRuns(store, writer.catalog(), runsNamed(store, runs), name, ProjectBasis::Named,
                         stop);
    });
    return notes;
}

NameEdit renameColumn(const std::filesystem::path& storeFile, const std::string& run,
                      const std::string& column, const std::string& newName,
                      const std::stop_token& stop)
{
    auto to = checkedNewName(newName, "column");
    auto done = NameEdit::Renamed;
    editStore(storeFile, stop, [&](const Store& store, StoreWriter& writer) {
        const RunInfo info = store.runNamed(run);
        const auto from = columnSpelled(info, column);
        if (from.empty()) {
            std::vector<std::string> names(info.columns.size());
            std::ranges::transform(info.columns, names.begin(), &ColumnSummary::name);
            throw Error(run, "no column \"" + column + "\"; there are: " + joined(names, ", "));
        }
        if (const auto other = columnSpelled(info, to); !other.empty() && other != from) {
            to = other;
            done = NameEdit::Merged;
        }
        if (from == to)
            return;
        RunRecords records = store.loadRecords(info);
        TestCatalog& catalog = writer.catalog();
        const auto notes =
            notesInColumn(loadNotes(store.database(), info.project), records, from, catalog);
        moveColumn(records, from, to, catalog);
        // They are copied, since other runs may still have the old column.
        if (!notes.empty())
            mergeNotes(store.database(), notesCarriedTo(notes, records, to, catalog));
        writer.saveRecords(info.id, records);
    });
    return done;
}

NameEdit renameProject(const std::filesystem::path& storeFile, const std::string& project,
                       const std::string& newName, const std::stop_token& stop)
{
    const auto to = checkedNewName(newName, "project");
    if (to == defaultProject)
        throw Error("\"" + to + "\" is kept for runs of no known project; choose another name");
    auto done = NameEdit::Renamed;
    editStore(storeFile, stop, [&](const Store& store, StoreWriter&) {
        std::set<std::string> names;
        for (const KnownProject& known : loadProjects(store.database()))
            names.insert(known.name);
        if (!names.contains(project)) {
            throw Error("no project \"" + project + "\"; "
                        + (names.empty() ? "import some results first"
                                         : "there are: " + joined(names, ", ")));
        }
        if (to == project)
            return;
        done = names.contains(to) ? NameEdit::Merged : NameEdit::Renamed;
        moveProject(store, project, to);
    });
    return done;
}

} // namespace crosshatch
