#include "app/usecases/sources/revision_that_ran.h"

#include "importers/history/checkout_tree.h"
#include "importers/history/repository.h"
#include "importers/history/revision_tree.h"
#include "models/domain/error.h"

#include <algorithm>
#include <set>

namespace crosshatch {

std::string revisionThatRan(const std::filesystem::path& repository, const Run& run)
{
    bool isRecorded = false;
    std::set<std::pair<std::string, std::string>> filesOfDirtyTrees;
    for (const ReportInfo& report : run.texts.reports) {
        const Recording* recording = report.recording.get();
        if (!recording || recording->run.commit.empty() || recording->run.commit != run.info.commit)
            continue;
        isRecorded = true;
        if (recording->run.isDirty)
            filesOfDirtyTrees.insert(recording->digests.begin(), recording->digests.end());
    }
    if (!isRecorded)
        return run.info.commit;
    const auto filesAsTheyRan = [&](const SourceTree& tree) {
        return std::ranges::count_if(filesOfDirtyTrees, [&](const auto& file) {
            const auto text =
                parseRecordedPlace(file.first + ":1") ? tree.read(file.first) : std::nullopt;
            return text && digestOfSource(*text) == file.second;
        });
    };
    try {
        const Repository git(repository);
        const auto commit = git.resolve(run.info.commit);
        const bool isChanged =
            !filesOfDirtyTrees.empty() && !git.workingTree().empty()
            && filesAsTheyRan(CheckoutTree(repository)) > filesAsTheyRan(RevisionTree(git, commit));
        return isChanged ? "" : commit;
    } catch (const Error&) {
        // Each file is compared with the one that ran, and opening a bad repository will say so.
        return "";
    }
}

} // namespace crosshatch
