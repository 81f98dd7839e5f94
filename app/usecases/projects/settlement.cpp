#include "app/usecases/projects/settlement.h"

#include "app/usecases/projects/known_projects.h"
#include "app/usecases/projects/move_runs.h"
#include "app/usecases/projects/shared_tests.h"
#include "app/usecases/results/notes.h"
#include "importers/history/checkout.h"
#include "models/domain/text.h"
#include "models/store/note_table.h"
#include "models/store/store.h"

#include <algorithm>

namespace crosshatch {
namespace {

bool awaitsProject(const RunInfo& run)
{
    return run.projectBasis == ProjectBasis::Unknown || run.projectBasis == ProjectBasis::Upgraded;
}

bool wasImportedFrom(const Repository& checkout, const RunInfo& run)
{
    const auto folder = checkout.workingTree().string();
    return !folder.empty() && run.source.starts_with(folder);
}

std::string commandThatJoins(const ImportSummary& summary, const std::string& other)
{
    if (summary.project == defaultProject)
        return "set-project " + other + " " + summary.run;
    return "rename-project "
           + (other == defaultProject ? other + " " + summary.project
                                      : summary.project + " " + other);
}

std::string hiddenNotesText(const ImportSummary& summary, const std::string& other,
                            std::size_t count)
{
    return "is in the project " + summary.project + ", so it does not show "
           + counted(count, "note") + " that " + other
           + " has on tests of the same names. If they are one project, run `crosshatch "
           + commandThatJoins(summary, other) + "`, or use Set Project on the Start page";
}

} // namespace

void Settlement::settle(const ProjectChoice& placement, bool isNewRun, const RunRecords& records,
                        ImportSummary& summary)
{
    const Database& database = m_store.database();
    const RunInfo run = m_store.runNamed(summary.run);
    const bool follows = awaitsProject(run) || placement.basis == ProjectBasis::Named;
    summary.project = follows ? placement.project : run.project;
    summary.projectReason =
        summary.project == placement.project ? placement.reason : "the run was in it already";
    if (summary.project != placement.project || placement.basis == ProjectBasis::Unknown)
        return;

    if (std::ranges::count(m_store.runs(), placement.project, &RunInfo::project) == 0)
        m_newProjects.insert(placement.project);
    removeProjectMarks(database, placement.claimed);
    m_hasChangedStore |= addProjectMarks(database, placement.project, placement.marks);
    if (follows && (run.project != placement.project || run.projectBasis != placement.basis)) {
        if (isNewRun)
            setRunProject(database, run.id, placement.project, placement.basis);
        else
            moveRuns(m_store, m_catalog, {&run, 1}, placement.project, placement.basis, m_stop);
        m_hasChangedStore = true;
    }
    if (placement.project != defaultProject)
        gatherEarlierRuns(placement, run, records, summary);
}

void Settlement::gatherEarlierRuns(const ProjectChoice& placement, const RunInfo& run,
                                   const RunRecords& records, ImportSummary& summary)
{
    const auto& checkout = placement.checkout;
    const auto belongs = [&](const RunInfo& earlier) {
        const bool hasId = isCommitId(earlier.commit);
        if (hasId
            && (earlier.commit == run.commit || (checkout && hasCommit(*checkout, earlier.commit))))
            return true;
        const bool lacksCommit = hasId && checkout && !isShallow(*checkout);
        if (!lacksCommit && checkout && wasImportedFrom(*checkout, earlier))
            return true;
        // Reading every such run is too slow for each import.
        if (!m_newProjects.contains(placement.project))
            return false;
        const auto tests = testsSharedBy(records, m_store.loadRecords(earlier));
        // Before the upgrade these two would have shared their notes, so less is asked.
        if (earlier.projectBasis == ProjectBasis::Upgraded)
            return tests.showOneSuite() || (!lacksCommit && tests.areHalfOfBoth());
        return !lacksCommit && tests.showOneSuite();
    };
    std::vector<RunInfo> joining;
    for (const RunInfo& earlier : m_store.runs()) {
        throwIfStopped(m_stop);
        if (awaitsProject(earlier) && belongs(earlier)) {
            joining.push_back(earlier);
            summary.joinedRuns.push_back(earlier.name);
        }
    }
    moveRuns(m_store, m_catalog, joining, placement.project, ProjectBasis::Found, m_stop);
    m_hasChangedStore |= !joining.empty();
}

void Settlement::takeNotes(const ExportContents& contents, const ExportedRun& exported,
                           ImportSummary& summary)
{
    auto notes = notesOnCells(contents.notes, exported.records, contents.catalog);
    std::erase_if(notes, [&](const Note& note) { return note.project != exported.project; });
    for (Note& note : notes)
        note.project = summary.project;
    const MergedNotes merged = mergeNotes(m_store.database(), notes);
    summary.notes += merged.taken;
    m_hasChangedStore |= merged.taken > 0;
    if (merged.combined > 0) {
        summary.warnings.push_back({summary.run, counted(merged.combined, "cell")
                                                     + " had another note; each now has one note "
                                                       "that says what both did"});
    }
}

void Settlement::pointToHiddenNotes(const RunRecords& records, ImportSummary& summary) const
{
    const auto own = loadNotes(m_store.database(), summary.project);
    const bool isUnsure =
        summary.project == defaultProject || m_newProjects.contains(summary.project);
    auto others =
        isUnsure ? loadNotes(m_store.database()) : loadNotes(m_store.database(), defaultProject);
    std::erase_if(others, [&](const Note& note) {
        return std::ranges::binary_search(own, note.key, {}, &Note::key);
    });
    std::map<std::string, std::size_t> counts;
    for (const Note& note : notesOnCells(others, records, m_catalog))
        ++counts[note.project];
    for (const auto& [project, count] : counts)
        summary.warnings.push_back({summary.run, hiddenNotesText(summary, project, count)});
}

void requireSameProject(const ProjectChoice& placement, const RunInfo& run, bool addsResults)
{
    const bool isNamedOther = placement.basis == ProjectBasis::Named
                              && run.project != defaultProject && run.project != placement.project;
    if (addsResults && (isNamedOther || placement.contradicts(run))) {
        throw Error(run.name, "this run is of the project " + run.project + ", and the results of "
                                  + placement.project + ", since " + placement.reason
                                  + "; give another --run, or add them with --project "
                                  + run.project);
    }
}

} // namespace crosshatch
