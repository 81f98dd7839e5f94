#include "app/usecases/trial/judge_trial.h"

#include "app/usecases/results/stored_runs.h"
#include "app/usecases/trial/trial_folder.h"
#include "app/usecases/trial/unskipping.h"
#include "models/domain/text.h"
#include "models/store/store.h"
#include "models/store/store_writer.h"
#include "models/triage/cell_keys.h"
#include "models/trial/evidence.h"
#include "models/trial/freeing_message.h"

#include <algorithm>

namespace crosshatch {
namespace {

/// A pass says nothing of a test or a site that has changed since.
void requireSourcesOfTrial(const Trial& trial, const SourceOptions& options, const Matrix& matrix)
{
    const Sources sources(options, &matrix);
    for (const TrialEdit& edit : trial.edits) {
        const auto text = sources.trees().front()->read(edit.path);
        if ((text ? digestOfSource(*text) : "") != edit.before)
            throw Error(edit.path, "is not in " + sources.revisionLabel()
                                       + " as it was when the trial was made; name that revision "
                                         "with --rev");
    }
}

} // namespace

JudgedTrial judgeTrialFolder(const std::filesystem::path& folder)
{
    JudgedTrial judged{readTrial(folder)};
    judged.results = readTrialResults(folder, judged.trial);
    judged.verdict = judgeTrial(judged.trial, judged.results);
    return judged;
}

void keepVerdict(const std::filesystem::path& storeFile, const JudgedTrial& judged,
                 const std::stop_token& stop)
{
    const auto records = recordsOfVerdict(judged.trial, judged.verdict);
    if (records.empty())
        return;
    Store store(storeFile);
    StoreWriter writer(store, [&stop] { return !stop.stop_requested(); });
    const auto run = store.findRun(judged.trial.run);
    saveTrialRecords(store.database(), judged.trial.id, run ? raw(run->id) : 0,
                     run ? run->project : judged.trial.project, records);
    writer.commit();
}

FreeingPatch freeingPatchOf(const std::filesystem::path& storeFile, const JudgedTrial& judged,
                            SourceOptions options, const std::stop_token& stop)
{
    const auto& [trial, results, verdict] = judged;
    std::vector<std::size_t> passed;
    std::vector<CellKey> keys;
    for (std::size_t number = 0; number < trial.cells.size(); ++number) {
        if (verdict.cells[number].judgement == Judgement::Freed) {
            passed.push_back(number);
            keys.push_back(trial.cells[number].key);
        }
    }
    if (passed.empty())
        return {"", 0, {{"", "no cell passed every time, so the patch is empty"}}};
    if (options.revision.empty())
        options.revision = trial.commit;
    if (options.folders.empty())
        options.folders.assign(trial.sourceFolders.begin(), trial.sourceFolders.end());
    const MatrixPtr matrix = loadMatrix(storeFile, "", trial.run, stop);
    requireSourcesOfTrial(trial, options, *matrix);

    std::map<CellAddress, std::size_t> numbers;
    std::vector<CellAddress> cells;
    for (const LocatedKey& one : locateKeys(*matrix, keys)) {
        if (hasCause(matrix->after(one.at).outcome)
            && numbers.emplace(one.at, passed[one.key]).second)
            cells.push_back(one.at);
    }
    Unskipping unskipping = unskipCells(storeFile, *matrix, options, std::move(cells), stop);
    std::vector<std::size_t> freed;
    std::vector<TrialCell> freedCells;
    for (const auto& [at, number] : numbers) {
        if (unskipping.editedFor.contains(at)) {
            freed.push_back(number);
            freedCells.push_back(trial.cells[number]);
        }
    }
    unskipping.settle(freedCells);
    FreeingPatch patch{"", freed.size(), std::move(unskipping.warnings)};
    if (freed.size() < passed.size())
        patch.warnings.push_back({"", "the patch frees " + std::to_string(freed.size()) + " of the "
                                          + counted(passed.size(), "cell") + " that passed"});
    if (!freed.empty())
        patch.mail = mailOfFreeing(freeingMessage(trial, results, verdict, freed), unskipping.diff,
                                   options.repository);
    return patch;
}

} // namespace crosshatch
