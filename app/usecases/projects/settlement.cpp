#include "app/usecases/projects/settlement.h"

#include "app/usecases/projects/move_runs.h"
#include "importers/history/checkout.h"
#include "models/domain/text.h"
#include "models/projects/run_notes.h"
#include "models/store/note_table.h"
#include "models/store/store.h"

#include <algorithm>

namespace crosshatch {
namespace {

Checkout checkoutOf(const Repository& repository, const std::stop_token& stop)
{
    const auto history = [repository, stop] {
        auto commits = firstParentsOf(repository, stop);
        try {
            if (const auto origin = localOriginOf(repository);
                !origin.empty() && isShallow(repository))
                std::ranges::move(firstParentsOf(Repository(origin), stop),
                                  std::back_inserter(commits));
        } catch (const Error&) {
            // The origin may be gone by now.
        }
        return commits;
    };
    return {repository.workingTree().string(),
            {remoteAddressesOf(repository), {}, {gitFolderOf(repository).string()}},
            isShallow(repository),
            std::bind_front(hasCommit, repository),
            history,
            std::bind_front(trackedFileNames, repository)};
}

} // namespace

ProjectChoice Settlement::place(NewResults results, const std::filesystem::path& firstPath) const
{
    std::error_code noCurrentFolder;
    const auto current = std::filesystem::current_path(noCurrentFolder);
    results.aroundResults = checkoutAround(firstPath);
    results.aroundCurrent = current.empty() ? current : checkoutAround(current);
    return placeResults(
        {loadProjects(m_store.database()), m_store.runs(),
         [this](const auto& folder) { return checkoutOf(Repository(folder), m_stop); },
         [this](const RunInfo& run) { return m_store.loadRecords(run); }},
        results);
}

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
    std::vector<RunInfo> joining;
    for (const RunInfo& earlier : m_store.runs()) {
        throwIfStopped(m_stop);
        // Reading every such run is too slow for each import.
        std::function<SharedTests()> compareTests;
        if (m_newProjects.contains(placement.project))
            compareTests = [&] { return testsSharedBy(records, m_store.loadRecords(earlier)); };
        if (awaitsProject(earlier) && joinsProject(earlier, placement, run.commit, compareTests)) {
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
        summary.warnOfHiddenNotes(project, count);
}

} // namespace crosshatch
